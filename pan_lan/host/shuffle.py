"""Gathering the seed of a game, so that nobody chooses it.

The host commits to its secret and fixes the seats. Players pledge their contributions, the host
lists the pledges, and only then is any contribution revealed. So whoever speaks last, the host's
own player included, learns nothing in time to use it.
"""

from typing import Final

from pan_lan.engine import chance
from pan_lan.engine.proof import Proof, commit
from pan_lan.engine.record import Record
from pan_lan.host.evening import Evening, Member, Shuffling, Sitting
from pan_lan.host.presence import Presence
from pan_lan.protocol.letters import Contribute, Pledge

LONGEST_ROUND: Final = 1.5


def begin(evening: Evening, lineup: list[Member], secret: bytes) -> Shuffling:
    return Shuffling(
        number=evening.games_played + 1,
        people=tuple(member.id for member in lineup),
        names=tuple(member.name for member in lineup),
        rules=evening.settings.rules,
        secret=secret,
        pledges=[None] * len(lineup),
        contributions=[None] * len(lineup),
    )


def take(shuffling: Shuffling, member: Member, share: Pledge | Contribute) -> None:
    if share.game != shuffling.number or member.id not in shuffling.people:
        return
    seat = shuffling.people.index(member.id)
    if isinstance(share, Pledge):
        if not shuffling.revealing:
            shuffling.pledges[seat] = share.pledge
    elif shuffling.revealing and commit(share.contribution) == shuffling.pledges[seat]:
        shuffling.contributions[seat] = share.contribution


def awaits_someone(shuffling: Shuffling, evening: Evening, presence: Presence) -> bool:
    for seat, person in enumerate(shuffling.people):
        pledged, given = shuffling.pledges[seat], shuffling.contributions[seat]
        owes = bool(pledged and not given) if shuffling.revealing else not pledged
        member = evening.member(person)
        if owes and member and member.key and presence.is_here(member):
            return True
    return False


def deal(shuffling: Shuffling) -> Sitting:
    proof = Proof(commit(shuffling.secret), shuffling.secret, tuple(shuffling.contributions))
    cards = chance.deal(proof.seed, len(shuffling.people))
    record = Record(shuffling.names, shuffling.rules, cards, proof=proof)
    return Sitting(shuffling.number, shuffling.people, record)
