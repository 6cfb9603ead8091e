"""Who takes a trick."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from pan_lan.engine.cards import GHOST, HIGHEST, LOWEST, Card, Cards, Seat


def standing(cards: Sequence[Card]) -> set[Card]:
    """The values left once equal cards have cancelled."""
    return {card for card in cards if cards.count(card) == 1}


def is_upset(cards: Sequence[Card]) -> bool:
    """Whether a 1 beats a 6."""
    return {LOWEST, HIGHEST} <= standing(cards)


def trick_winner(cards: Sequence[Card]) -> int | None:
    """Where the winning card lies, unless every card cancels."""
    left = standing(cards)
    if not left:
        return None
    return cards.index(LOWEST if is_upset(cards) else max(left))


class Trick(Struct, frozen=True, array_like=True):
    """A trick once shown: a card for each seat, then the ghost's."""

    cards: Cards
    winner: Seat | Literal["ghost"] | None


def settle(cards: Cards, players: int) -> Trick:
    place = trick_winner(cards)
    return Trick(cards, GHOST if place == players else place)
