"""What is in the box."""

from collections.abc import Iterable
from typing import Annotated, Final, Literal

from msgspec import Meta

FEWEST_SEATS: Final = 2
MOST_SEATS: Final = 6
HAND_SIZE: Final = 4
BARREL_SIZE: Final = 6
LOWEST: Final = 1
HIGHEST: Final = 6
COPIES: Final = 4
GHOST: Final = "ghost"

Card = Annotated[int, Meta(ge=LOWEST, le=HIGHEST)]
Cards = tuple[Card, ...]
Seat = Annotated[int, Meta(ge=0, lt=MOST_SEATS)]
Seats = tuple[Seat, ...]
Draw = Literal["click", "pan"]

DECK: Final[Cards] = tuple(card for card in range(LOWEST, HIGHEST + 1) for _ in range(COPIES))


def hands_dealt(players: int) -> int:
    """Two players are joined by the ghost, whose hand comes last."""
    return players + 1 if players == FEWEST_SEATS else players


def holds(cards: Cards, wanted: Cards) -> bool:
    return all(wanted.count(card) <= cards.count(card) for card in set(wanted))


def without(cards: Cards, gone: Iterable[Card]) -> Cards:
    left = list(cards)
    for card in gone:
        left.remove(card)
    return tuple(left)
