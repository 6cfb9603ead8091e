"""A whole game, secrets included, and the one way to move it on."""

from msgspec import Struct
from msgspec.structs import replace

from pan_lan.engine import barrel
from pan_lan.engine.board import Board
from pan_lan.engine.cards import HAND_SIZE, Card, Cards, Draw, Seat, Seats, without
from pan_lan.engine.events import CardLaid, Events, TrickShown
from pan_lan.engine.house_rules import HouseRules
from pan_lan.engine.legality import IllegalMove, check
from pan_lan.engine.moves import Gamble, Move, Play
from pan_lan.engine.tricks import settle
from pan_lan.engine.view import View


class Deal(Struct, frozen=True):
    hands: tuple[Cards, ...]
    """By seat, then the ghost's in the order that it plays them."""
    lots: Seats


class Game(Struct, frozen=True):
    board: Board
    hands: tuple[Cards, ...]
    laid: tuple[Card | None, ...]
    ghost: Cards

    def view(self, seat: Seat) -> View:
        return View(self.board, seat, self.hands[seat], self.laid[seat])


def start(deal: Deal, rules: HouseRules) -> Game:
    players = len(deal.lots)
    return Game(
        board=Board(rules, deal.lots, ((),) * players, "trick", tuple(range(players))),
        hands=tuple(tuple(sorted(hand)) for hand in deal.hands[:players]),
        laid=(None,) * players,
        ghost=deal.hands[players] if len(deal.hands) > players else (),
    )


def apply(game: Game, seat: Seat, move: Move, drew: Draw | None = None) -> tuple[Game, Events]:
    """The game after a move. `drew` is the barrel card that a pull, spin or dare turns."""
    if seat not in game.board.seats:
        raise IllegalMove("There is no seat {seat} in this game. Seats count from 0.", seat=seat)
    check(game.view(seat), move)
    if isinstance(move, Play):
        return _lay(game, seat, move.card)
    board = replace(game.board, decision=game.board.decision + 1)
    if not isinstance(move, Gamble):
        board, events = barrel.play_safe(board, seat, move)
    elif drew is None:
        raise IllegalMove('This move turns a barrel card. Say what it "drew": "click" or "pan".')
    elif drew == "click" and barrel.cards_in_play(board, move) == 1:
        raise IllegalMove("Five clicks are showing, so this card can only be the Pan.")
    else:
        board, events = barrel.gamble(board, seat, move, drew)
    return replace(game, board=board), events


def _lay(game: Game, seat: Seat, card: Card) -> tuple[Game, Events]:
    hands = (*game.hands[:seat], without(game.hands[seat], (card,)), *game.hands[seat + 1 :])
    laid = (*game.laid[:seat], card, *game.laid[seat + 1 :])
    if waiting := without(game.board.to_move, (seat,)):
        board = replace(game.board, to_move=waiting)
        return Game(board, hands, laid, game.ghost), (CardLaid(seat),)
    cards = (*(card for card in laid if card is not None), *game.ghost[:1])
    board, events = _show_trick(game.board, cards)
    return Game(board, hands, (None,) * len(laid), game.ghost[1:]), (CardLaid(seat), *events)


def _show_trick(board: Board, cards: Cards) -> tuple[Board, Events]:
    trick = settle(cards, len(board.piles))
    piles = tuple(
        tuple(sorted(pile + cards)) if seat == trick.winner else pile
        for seat, pile in enumerate(board.piles)
    )
    board = replace(board, piles=piles, tricks=(*board.tricks, trick), decision=board.decision + 1)
    if len(board.tricks) < HAND_SIZE:
        return replace(board, to_move=tuple(board.seats)), (TrickShown(trick),)
    board, ranked = barrel.open_barrel(board)
    return board, (TrickShown(trick), *ranked)
