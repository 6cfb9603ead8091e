"""What a client can honestly say of a game's shuffle."""

from typing import Literal, NamedTuple

from msgspec import Struct

from pan_lan.engine.cards import Seat, Seats
from pan_lan.engine.record import Record

Verdict = Literal["fair", "unchecked", "rigged"]
"""Fair means that nobody could have chosen the deal, and rigged that the host was caught out."""


class Dropped(Struct, frozen=True):
    """Before this game, the host collected contributions so many times and gave the game up."""

    count: int


class LeftOut(Struct, frozen=True):
    """This client pledged, and its contribution is not in the seed."""


class Withheld(Struct, frozen=True):
    """These seats' pledges were listed and not kept: a lost link, or the host's pick."""

    seats: Seats


class Unseen(Struct, frozen=True):
    """This client contributed to so many earlier games, and was shown the record of none."""

    count: int


class Missed(Struct, frozen=True):
    """This player was away during the shuffle, or the news of it came too late."""


class Restarted(Struct, frozen=True):
    """The seed has a contribution from this seat, which an earlier run of the client made."""


class Watched(Struct, frozen=True):
    """This client had no seat, and so no part in the seed."""


Doubt = Dropped | LeftOut | Withheld | Unseen | Missed | Restarted | Watched
"""Why a game is unchecked, from the gravest down."""


class Checked(NamedTuple):
    game: int
    verdict: Verdict
    record: Record | None
    """None if it is not even a legal game."""
    doubts: tuple[Doubt, ...] = ()
    """Gravest first. There are some if, and only if, the game is unchecked."""
    seat: Seat | None = None
    """This client's, if it played."""

    @property
    def my_name(self) -> str:
        """As the record has it, whatever this player is called now. Empty for a watcher."""
        return self.record.players[self.seat] if self.record and self.seat is not None else ""

    @property
    def withheld(self) -> Seats:
        return next((doubt.seats for doubt in self.doubts if isinstance(doubt, Withheld)), ())

    @property
    def is_suspect(self) -> bool:
        """Whether it is unchecked for something that the host may have done on purpose."""
        return any(isinstance(doubt, Dropped | LeftOut | Withheld) for doubt in self.doubts)


class OwnGame(NamedTuple):
    """One of this player's own games, whose end they heard."""

    winner: str
    checked: Checked
