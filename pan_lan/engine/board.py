"""Everything that lies face up."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from pan_lan.engine.cards import BARREL_SIZE, HAND_SIZE, Cards, Seat, Seats
from pan_lan.engine.house_rules import HouseRules
from pan_lan.engine.tricks import Trick

Stage = Literal["trick", "turn", "dare", "steal", "over"]
Phase = Literal["tricks", "barrel", "over"]


class Board(Struct, frozen=True, omit_defaults=True):
    """The public state of a game. It has no room for a secret, so it is always safe to send."""

    rules: HouseRules
    lots: Seats
    piles: tuple[Cards, ...]
    """By seat, each sorted from low to high."""
    stage: Stage
    """The question that `to_move` must answer."""
    to_move: Seats
    decision: int = 0
    """Counts the questions asked so far. A whole trick is one question."""
    tricks: Annotated[tuple[Trick, ...], Meta(max_length=HAND_SIZE)] = ()
    order: Seats = ()
    """The living seats in turn order, as of the latest ranking."""
    eliminated: Seats = ()
    clicks: Annotated[int, Meta(ge=0, lt=BARREL_SIZE)] = 0
    steals: int = 0
    """The cards that a successful dare has yet to take."""
    shuffles: int = 0
    """How often the barrel was shuffled again, by a spin or a Pan."""

    @property
    def seats(self) -> range:
        return range(len(self.piles))

    @property
    def living(self) -> Seats:
        return tuple(seat for seat in self.seats if seat not in self.eliminated)

    @property
    def phase(self) -> Phase:
        if self.stage == "trick":
            return "tricks"
        return "over" if self.stage == "over" else "barrel"

    @property
    def winner(self) -> Seat | None:
        return self.order[0] if self.stage == "over" else None
