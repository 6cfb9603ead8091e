"""Every chance outcome of a game, derived from one seed as docs/shuffle.md sets out."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import count

from pan_lan.engine.board import Board
from pan_lan.engine.cards import BARREL_SIZE, DECK, HAND_SIZE, Draw, hands_dealt
from pan_lan.engine.game import Deal
from pan_lan.engine.moves import Gamble, Move, Spin


def deal(seed: bytes, players: int) -> Deal:
    deck = _shuffled(DECK, _stream(seed, "deal"))
    hands = (deck[n * HAND_SIZE : (n + 1) * HAND_SIZE] for n in range(hands_dealt(players)))
    return Deal(tuple(hands), _shuffled(range(players), _stream(seed, "lots")))


def pan_position(seed: bytes, shuffle: int) -> int:
    """How many clicks lie on top of the Pan after the barrel's nth shuffle, from 0."""
    return _below(BARREL_SIZE, _stream(seed, f"barrel {shuffle}"))


def draw(seed: bytes, board: Board, move: Move) -> Draw | None:
    """The barrel card that this move turns, if it turns one."""
    if not isinstance(move, Gamble):
        return None
    if isinstance(move, Spin):
        return "pan" if pan_position(seed, board.shuffles + 1) == 0 else "click"
    return "pan" if pan_position(seed, board.shuffles) == board.clicks else "click"


def _stream(seed: bytes, label: str) -> Iterator[int]:
    for block in count():
        yield from sha256(seed + f"{label} {block}".encode()).digest()


def _below(bound: int, stream: Iterator[int]) -> int:
    # Bytes past the last whole multiple of the bound would favour the low numbers.
    limit = 256 - 256 % bound
    return next(byte for byte in stream if byte < limit) % bound


def _shuffled(items: Iterable[int], stream: Iterator[int]) -> tuple[int, ...]:
    row = list(items)
    for last in range(len(row) - 1, 0, -1):
        other = _below(last + 1, stream)
        row[last], row[other] = row[other], row[last]
    return tuple(row)
