"""What everyone may know of an evening, built up from nothing rather than stripped down."""

from copy import copy

from pan_lan.engine.proof import commit
from pan_lan.host import lobby, standings
from pan_lan.host.evening import Evening, Member, Shuffling
from pan_lan.host.presence import Presence
from pan_lan.protocol.news import Notice
from pan_lan.protocol.room import Person, Room, Shuffle


def room(evening: Evening, presence: Presence) -> Room:
    lineup, queue = lobby.line_up(evening, presence)
    owner = evening.guest(evening.owner) if evening.owner else None
    return Room(
        evening.settings,
        people=tuple(_person(member, presence) for member in evening.members),
        owner=owner.id if owner else None,
        lineup=tuple(member.id for member in lineup),
        queue=tuple(member.id for member in queue),
        chat=tuple(evening.chat),
        locked=evening.locked,
        paused=evening.paused,
        over=evening.over,
        shuffle=_shuffle(evening.shuffling) if evening.shuffling else None,
        result=copy(evening.result),
        awards=tuple(standings.awards(evening)) if evening.over else (),
        web_port=evening.web_port,
    )


def notice(evening: Evening, presence: Presence, seq: int, box_key: bytes) -> Notice:
    return Notice(
        seq,
        box_key,
        evening.name,
        players=len(lobby.line_up(evening, presence)[0]),
        seats=evening.settings.seats,
        playing=bool(evening.seated),
        password=evening.password is not None,
        locked=evening.locked,
    )


def _person(member: Member, presence: Presence) -> Person:
    return Person(
        member.id,
        member.name,
        member.level,
        member.plays,
        away=not presence.is_here(member),
        games=member.games,
        wins=member.wins,
        guess=member.guess,
        right_guesses=member.right_guesses,
    )


def _shuffle(shuffling: Shuffling) -> Shuffle:
    pledges = tuple(shuffling.pledges) if shuffling.revealing else None
    return Shuffle(shuffling.number, shuffling.people, commit(shuffling.secret), pledges)
