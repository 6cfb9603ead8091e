"""Prices, risks and what follows each move at the barrel. Nothing here is secret."""

from typing import assert_never

from msgspec.structs import replace

from pan_lan.engine.board import Board
from pan_lan.engine.cards import BARREL_SIZE, Cards, Draw, Seat, without
from pan_lan.engine.events import (
    Dared,
    Events,
    GameWon,
    Pulled,
    Ranked,
    Skipped,
    Spun,
    Stole,
    Stopped,
)
from pan_lan.engine.moves import Dare, Gamble, Pull, Skip, Spin, Steal, Stop
from pan_lan.engine.ranking import turn_order


def skip_price(board: Board, seat: Seat) -> int:
    if board.rules.skip_cost == "all":
        return max(1, len(board.piles[seat]))
    return len(board.order)


def cards_in_play(board: Board, move: Gamble) -> int:
    """The barrel cards that this move draws among. Exactly one of them is the Pan."""
    return BARREL_SIZE if isinstance(move, Spin) else BARREL_SIZE - board.clicks


def loot(board: Board, seat: Seat) -> int:
    """How many cards a dare would win."""
    held = sum(len(board.piles[rival]) for rival in board.order if rival != seat)
    return min(len(board.order), held)


def open_barrel(board: Board) -> tuple[Board, Events]:
    """Rank the living before a whole barrel: after the last trick, and after each Pan."""
    order = turn_order(board, board.living)
    if len(order) == 1:
        return replace(board, stage="over", order=order, to_move=(), clicks=0), (GameWon(*order),)
    return replace(board, stage="turn", order=order, to_move=order[:1], clicks=0), (Ranked(order),)


def gamble(board: Board, seat: Seat, move: Gamble, drew: Draw) -> tuple[Board, Events]:
    event: Pulled | Spun | Dared
    match move:
        case Pull():
            event = Pulled(seat, drew)
        case Dare():
            event = Dared(seat, drew)
        case Spin(card):
            event = Spun(seat, card, drew)
            board = replace(_pay(board, seat, (card,)), clicks=0, shuffles=board.shuffles + 1)
        case _:
            assert_never(move)
    if drew == "pan":
        board, events = open_barrel(_put_out(board, seat))
        return board, (event, *events)
    return _after_click(replace(board, clicks=board.clicks + 1), seat, move), (event,)


def play_safe(board: Board, seat: Seat, move: Skip | Stop | Steal) -> tuple[Board, Events]:
    match move:
        case Skip(cards):
            skipped = Skipped(seat, tuple(sorted(cards)))
            return _next_turn(_pay(board, seat, cards), seat), (skipped,)
        case Stop():
            return _next_turn(board, seat), (Stopped(seat),)
        case Steal(rival, card):
            board = _with_pile(_pay(board, rival, (card,)), seat, (*board.piles[seat], card))
            return _keep_stealing(board, seat, board.steals - 1), (Stole(seat, rival, card),)
        case _:
            assert_never(move)


def _after_click(board: Board, seat: Seat, move: Gamble) -> Board:
    if isinstance(move, Dare):
        return _keep_stealing(board, seat, loot(board, seat))
    a_click_is_left = board.clicks < BARREL_SIZE - 1
    pulled_empty_handed = isinstance(move, Pull) and not board.piles[seat]
    if board.rules.double_click and pulled_empty_handed and a_click_is_left:
        return replace(board, stage="dare")
    return _next_turn(board, seat)


def _keep_stealing(board: Board, seat: Seat, steals: int) -> Board:
    return replace(board, stage="steal", steals=steals) if steals else _next_turn(board, seat)


def _next_turn(board: Board, seat: Seat) -> Board:
    following = board.order[(board.order.index(seat) + 1) % len(board.order)]
    return replace(board, stage="turn", steals=0, to_move=(following,))


def _put_out(board: Board, seat: Seat) -> Board:
    board = _with_pile(board, seat, ())
    return replace(board, eliminated=(*board.eliminated, seat), shuffles=board.shuffles + 1)


def _pay(board: Board, seat: Seat, cards: Cards) -> Board:
    return _with_pile(board, seat, without(board.piles[seat], cards))


def _with_pile(board: Board, seat: Seat, pile: Cards) -> Board:
    piles = board.piles
    return replace(board, piles=(*piles[:seat], tuple(sorted(pile)), *piles[seat + 1 :]))
