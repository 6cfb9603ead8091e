"""What everyone may know of an evening that is played at several tables."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from pan_lan.engine.cards import BARREL_SIZE, FEWEST_SEATS, MOST_SEATS
from pan_lan.protocol.limits import MOST_FINAL_GAMES, MOST_MINUTES, MOST_PEOPLE, MOST_ROUNDS
from pan_lan.protocol.standings import Format

MOST_TABLES: Final = MOST_PEOPLE // FEWEST_SEATS

TableNumber = Annotated[int, Meta(ge=1, le=MOST_TABLES)]
Round = Annotated[int, Meta(ge=0, le=MOST_ROUNDS)]
_Size = Annotated[int, Meta(ge=FEWEST_SEATS, le=MOST_SEATS)]
FinalGames = Annotated[int, Meta(ge=0, le=MOST_FINAL_GAMES)]
_People = Annotated[tuple[int, ...], Meta(max_length=MOST_SEATS)]


class Arrangement(Struct, frozen=True, omit_defaults=True):
    format: Format = "one-table"
    rounds: Round = 0
    """Of a tournament, before its final."""
    most_tables: TableNumber | None = None


class Schedule(Struct, frozen=True, omit_defaults=True):
    """It travels outside `Arrangement`, which a 0.2.0 co-host sends back without what is new."""

    minutes: Annotated[int, Meta(ge=0, le=MOST_MINUTES)] = 0
    """From the first deal to the end. With any, the arrangement's rounds are an estimate."""
    final_games: FinalGames = 1


class TableSummary(Struct, frozen=True, array_like=True):
    """One table in brief. It leaves out whatever that table's screens have yet to show."""

    number: TableNumber
    game: int
    people: _People
    state: Literal["shuffling", "tricks", "barrel", "over"]
    out: _People = ()
    """Of `people`, the first one out first."""
    clicks: Annotated[int, Meta(ge=0, lt=BARREL_SIZE)] = 0
    slow: bool = False
    """It has kept the room waiting for a while."""
    hurried: bool = False

    @property
    def living(self) -> tuple[int, ...]:
        return tuple(person for person in self.people if person not in self.out)

    @property
    def winner(self) -> int | None:
        return self.living[0] if self.state == "over" and self.living else None


class Wait(Struct, frozen=True, omit_defaults=True):
    """A deal is due, and waits for guests who are away."""

    people: Annotated[tuple[int, ...], Meta(max_length=MOST_PEOPLE)]
    is_held: bool = False
    """Half of the entrants or more are away, so the wait has no time limit."""
    anyone_may_end_it: bool = False


class Rounds(Struct, frozen=True, omit_defaults=True):
    arrangement: Arrangement
    phase: Literal["lobby", "playing", "break"] = "lobby"
    round: int = 0
    """The latest that was dealt, from 1. The final keeps the number of the round before it."""
    is_final: bool = False
    tables: Annotated[tuple[TableSummary, ...], Meta(max_length=MOST_TABLES)] = ()
    """During a break, as the round left them."""
    up_next: Annotated[tuple[int, ...], Meta(max_length=MOST_PEOPLE)] = ()
    """Who would be seated if the next round, or the final, were dealt now."""
    wait: Wait | None = None
    missed_the_final: _People = ()
    """They had earned a seat in it, and were away when it was dealt."""
    next_sizes: Annotated[tuple[_Size, ...], Meta(max_length=MOST_TABLES)] = ()
    """Of the next round's tables, if they are fitted round people who share a device."""
    schedule: Schedule = Schedule()
    final_game: FinalGames = 0
    """In a final of several games, the latest to be dealt."""
    ends_early: bool = False
    """The most rounds that an evening can have will not fill its minutes."""

    @property
    def has_no_round_left(self) -> bool:
        return self.arrangement.format == "tournament" and self.round >= self.arrangement.rounds

    @property
    def final_is_next(self) -> bool:
        return self.has_no_round_left and self.schedule.final_games > 0 and not self.is_final

    def table(self, number: int | None) -> TableSummary | None:
        return next((summary for summary in self.tables if summary.number == number), None)
