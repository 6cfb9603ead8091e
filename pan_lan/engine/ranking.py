"""Who goes first at the barrel, and why."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from pan_lan.engine.board import Board
from pan_lan.engine.cards import Seat, Seats


def ranking(board: Board, living: Iterable[Seat]) -> Seats:
    def strength(seat: Seat) -> tuple[object, ...]:
        pile = board.piles[seat]
        # Between piles of one size, comparing from the top card down is "most 6s, most 5s…".
        return len(pile), sum(pile), pile[::-1], -board.lots.index(seat)

    return tuple(sorted(living, key=strength, reverse=True))


def turn_order(board: Board, living: Seats) -> Seats:
    ranked = ranking(board, living)
    if board.rules.turn_order == "ranking":
        return ranked
    return tuple(sorted(living, key=lambda seat: (seat - ranked[0]) % len(board.piles)))


class TieBreak(NamedTuple):
    ahead: Seat
    behind: Seat
    by: Literal["sum", "card", "lots"]
    values: tuple[int, ...] = ()
    """The two sums, or the one card that `ahead` has more of."""


def tie_breaks(board: Board) -> Iterator[TieBreak]:
    """What parted neighbours with as many cards, in a ranking that was just made."""
    ranked = ranking(board, board.living)
    deciding = ranked if board.rules.turn_order == "ranking" else ranked[:2]
    for ahead, behind in pairwise(deciding):
        first, second = board.piles[ahead], board.piles[behind]
        if len(first) != len(second):
            continue
        if sum(first) != sum(second):
            yield TieBreak(ahead, behind, "sum", (sum(first), sum(second)))
        elif first != second:
            card = next(a for a, b in zip(first[::-1], second[::-1], strict=True) if a != b)
            yield TieBreak(ahead, behind, "card", (card,))
        else:
            yield TieBreak(ahead, behind, "lots")
