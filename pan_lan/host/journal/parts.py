"""Converts an evening to the named parts of a journal, and back.

Fields are copied by name. Only those that are nested, flattened or renamed are listed here.
"""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Final, TypeVar, assert_never

from msgspec import Struct, msgpack
from msgspec.structs import asdict

from pan_lan.host.journal import schema as stored
from pan_lan.host.state.evening import Appointment, AwardTally, Evening, Member, Score, Timing
from pan_lan.host.state.table import Lobby, Playing, Shuffling, Table
from pan_lan.protocol.deputies import BrokerLocation, Takeover
from pan_lan.protocol.room import ChatLine, Result, Settings
from pan_lan.protocol.rounds import Arrangement, Schedule

PORT: Final = "port"
EVENING: Final = "evening"

_S = TypeVar("_S", bound=Struct)


def table_part(number: int) -> str:
    return f"table/{number}"


def result_part(game: int) -> str:
    return f"result/{game}"


def changed_parts(before: Evening | None, after: Evening) -> dict[str, bytes | None]:
    """What to write so that a journal of `before` holds `after`. None is a part to delete."""
    parts: dict[str, bytes | None] = {}
    tables = before.tables if before else ()
    for number, (old, table) in enumerate(zip_longest(tables, after.tables), 1):
        if table is not old and table != old:
            parts[table_part(number)] = msgpack.encode(_pack_table(table)) if table else None
    is_as_large = len(tables) == len(after.tables)
    if not (before and is_as_large and after.without_tables == before.without_tables):
        parts[EVENING] = msgpack.encode(_pack_evening(after))
        known = {result.game for result in before.results} if before else set()
        parts |= {result_part(game): None for game in known - {r.game for r in after.results}}
        for new in (result for result in after.results if result.game not in known):
            parts[result_part(new.game)] = msgpack.encode(_convert(new, stored.StoredResult))
    return parts


def evening_from(parts: Mapping[str, bytes]) -> Evening:
    """It raises `KeyError` for a part that is missing, and msgspec's errors for a wrong one."""
    evening = msgpack.decode(parts[EVENING], type=stored.StoredEvening)
    numbers = range(1, evening.tables + 1)
    tables = (msgpack.decode(parts[table_part(n)], type=stored.StoredTable) for n in numbers)
    results = (
        msgpack.decode(parts[result_part(n)], type=stored.StoredResult) for n in evening.results
    )
    deputy, takeover = evening.deputy, evening.takeover
    return _convert(
        evening,
        Evening,
        settings=_convert(evening.settings, Settings),
        members=tuple(map(_unpack_member, evening.members)),
        absent=tuple(map(_unpack_member, evening.absent)),
        chat=tuple(_convert(line, ChatLine) for line in evening.chat),
        results=tuple(_convert(result, Result) for result in results),
        tables=tuple(map(_unpack_table, tables)),
        arrangement=_convert(evening, Arrangement, rounds=evening.rounds_planned),
        scores=tuple(_convert(score, Score) for score in evening.scores),
        deputy=deputy and _convert(deputy, Appointment, place=_convert(deputy, BrokerLocation)),
        takeover=takeover and _convert(takeover, Takeover),
        schedule=_convert(evening, Schedule),
        timing=_convert(evening.timing, Timing) if evening.timing else Timing(),
        barred=tuple(map(_unpack_member, evening.barred)),
    )


def _convert(source: Struct, target: type[_S], /, **mapped: object) -> _S:
    """Builds a `target` from the `mapped` values, and copies its other fields from `source`.

    `msgspec.convert` would give a default to a field that `source` lacks, where this raises. It
    would also turn a whole number of seconds into a float, and so change the stored bytes.
    """
    names = (name for name in target.__struct_fields__ if name not in mapped)
    return target(**{name: getattr(source, name) for name in names}, **mapped)


def _pack_evening(evening: Evening) -> stored.StoredEvening:
    deputy, takeover = evening.deputy, evening.takeover
    return _convert(
        evening,
        stored.StoredEvening,
        settings=_convert(evening.settings, stored.StoredSettings),
        members=tuple(map(_pack_member, evening.members)),
        absent=tuple(map(_pack_member, evening.absent)),
        chat=tuple(_convert(line, stored.StoredChatLine) for line in evening.chat),
        results=tuple(result.game for result in evening.results),
        tables=len(evening.tables),
        format=evening.arrangement.format,
        rounds_planned=evening.arrangement.rounds,
        most_tables=evening.arrangement.most_tables,
        scores=tuple(_convert(score, stored.StoredScore) for score in evening.scores),
        deputy=deputy and _convert(deputy, stored.StoredDeputy, **asdict(deputy.place)),
        takeover=takeover and _convert(takeover, stored.StoredTakeover),
        **asdict(evening.schedule),
        timing=_convert(evening.timing, stored.StoredTiming) if evening.schedule.minutes else None,
        barred=tuple(map(_pack_member, evening.barred)),
    )


def _pack_member(member: Member) -> stored.StoredMember:
    return _convert(member, stored.StoredMember, **asdict(member.tally))


def _unpack_member(member: stored.StoredMember) -> Member:
    return _convert(member, Member, tally=_convert(member, AwardTally))


def _pack_table(table: Table) -> stored.StoredTable:
    game: Struct | None
    match table.phase:
        case Lobby():
            game = None
        case Shuffling():
            game = _convert(table.phase, stored.StoredShuffling)
        case Playing():
            game = _convert(table.phase, stored.StoredPlaying)
        case _:
            assert_never(table.phase)
    return _convert(table, stored.StoredTable, game=game)


def _unpack_table(table: stored.StoredTable) -> Table:
    match table.game:
        case None:
            return _convert(table, Table, phase=Lobby())
        case stored.StoredShuffling():
            return _convert(table, Table, phase=_convert(table.game, Shuffling))
        case stored.StoredPlaying():
            return _convert(table, Table, phase=_convert(table.game, Playing))
        case _:
            assert_never(table.game)
