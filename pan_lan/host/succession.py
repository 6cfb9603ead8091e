"""What becomes of an evening when it changes hosts.

Each appointment sets two epochs aside. The higher is the deputy's, should it take over. The lower
is for the host, should it hand over and then have to take the evening back.
"""

from collections.abc import Callable
from typing import Final

from msgspec.structs import replace

from pan_lan.host.people import lobby
from pan_lan.host.state.evening import Appointment, Evening
from pan_lan.host.state.table import Lobby, Playing, Shuffling, Table
from pan_lan.protocol.deputies import Takeover
from pan_lan.protocol.epochs import epoch_of_seq, numbered, ordinal
from pan_lan.protocol.limits import MOST_PEOPLE
from pan_lan.protocol.replication import DeputyReport, HostClaim
from pan_lan.protocol.text import clean_name

# A host that was replaced may not know it, and go on setting epochs aside. So the new one leaves a
# gap of this many, and up to twice as many more by lot, in case there is yet another like it.
GAP: Final = 32
OVERRULING_STEP: Final = 4 * GAP
# The old host may have given ids to guests who came after the last copy.
IDS_SKIPPED: Final = 1000

Entropy = Callable[[int], bytes]


def appointed(evening: Evening, key: bytes, report: DeputyReport) -> Evening:
    epoch = max(evening.epoch, evening.last_epoch) + 2
    if (member := evening.guest(key)) and not member.co_host:
        evening = evening.with_member(replace(member, co_host=True))
    name = member.name if member else clean_name(report.name) or "?"
    deputy = Appointment(key, report.run, name, report.place, epoch)
    return replace(evening, deputy=deputy, last_epoch=epoch, approved=b"")


def taken_over(copy: Evening, entropy: Entropy, is_handed_over: bool = False) -> Evening:
    """As its deputy begins to host it. Whoever was at the host's screen stays, as a co-host."""
    deputy, evening = copy.deputy, copy
    assert deputy, "a copy is sent only to the deputy"
    if former := evening.guest(evening.owner):
        former = replace(former, co_host=True)
        is_on_top = len(evening.members) > MOST_PEOPLE
        evening = lobby.unlist(evening, former) if is_on_top else evening.with_member(former)
    if owner := evening.guest(deputy.key):
        evening = evening.with_member(replace(owner, co_host=False, claims=0))
    evening = replace(
        evening,
        epoch=deputy.epoch,
        last_epoch=deputy.epoch + GAP + 2 * (entropy(1)[0] % GAP),
        takeover=Takeover(deputy.epoch, deputy.name, not is_handed_over, _games_won(evening)),
        owner=deputy.key,
        deputy=None,
        approved=b"",
        restarts=0,
        last_id=evening.last_id + (0 if is_handed_over else IDS_SKIPPED),
        phase="over" if evening.complete else "open",
    )
    return evening if is_handed_over else _dealt_again(evening, entropy)


def taken_up(evening: Evening, entropy: Entropy) -> Evening:
    """As a new run of a host finds it in the journal."""
    if evening.phase == "spare":
        return taken_over(evening, entropy)
    if evening.phase == "handed-over" and evening.deputy:
        # The deputy may have played on in these games, so they cannot go on here as well.
        epoch = evening.deputy.epoch - 1
        takeover = Takeover(epoch, host_name(evening), dealt_again=True, games=_games_won(evening))
        evening = _dealt_again(replace(evening, epoch=epoch, takeover=takeover), entropy)
    return evening.resumed()


def replaced(evening: Evening, rival: HostClaim) -> Evening:
    """Another host has the evening. Should this one be resumed, it will ask there first."""
    successor = Appointment(b"", 0, rival.name, rival.place, epoch_of_seq(rival.seq))
    return replace(evening, deputy=successor, last_epoch=max(evening.last_epoch, successor.epoch))


def overruling(evening: Evening, rival: HostClaim) -> Evening:
    """The room stayed here, so this host goes on as it was, in an epoch above the other's."""
    epoch = max(evening.last_epoch, epoch_of_seq(rival.seq)) + OVERRULING_STEP
    return replace(evening, epoch=epoch, takeover=Takeover(epoch, host_name(evening)))


def host_name(evening: Evening) -> str:
    return evening.takeover.name if evening.takeover else evening.name


def _games_won(evening: Evening) -> int:
    """A copy is sent at a game's last move, so the new host may have that game still to score."""
    return evening.games_played + sum(table.is_won for table in evening.tables)


def _dealt_again(evening: Evening, entropy: Entropy) -> Evening:
    """Nobody can know what a guest saw of an unfinished game after the last copy."""
    tables = (_shuffled_anew(table, evening.epoch, entropy) for table in evening.tables)
    return replace(evening, tables=tuple(tables))


def _shuffled_anew(table: Table, epoch: int, entropy: Entropy) -> Table:
    game = table.phase
    if isinstance(game, Lobby) or table.is_won:
        return table
    is_dealt = isinstance(game, Playing)
    names = game.record.players if isinstance(game, Playing) else game.names
    rules = game.record.rules if isinstance(game, Playing) else game.rules
    number, nothing = numbered(epoch, ordinal(game.number)), (None,) * len(game.people)
    shuffling = Shuffling(number, game.people, names, rules, entropy(32), nothing, nothing)
    return Table(shuffling, () if is_dealt else table.guesses)
