"""Strategies that fit in a sentence."""

from random import Random

from pan_lan.engine.moves import Dare, Move, Play, Pull, Skip, Spin, Steal, Stop
from pan_lan.engine.view import View


def safe_move(view: View) -> Move:
    """The least risk at the least price: what a clock plays, and what a screen highlights."""
    board = view.board
    if board.stage == "trick":
        return Play(view.hand[0])
    if board.stage == "steal":
        rivals = (seat for seat in board.order if seat != view.seat)
        richest = max(rivals, key=lambda seat: len(board.piles[seat]))
        return Steal(richest, board.piles[richest][-1])
    affordable = {offer.kind: offer.move for offer in view.offers()}
    spin = affordable.get(Spin) if board.clicks else None
    return affordable.get(Stop) or affordable.get(Skip) or spin or Pull()


class Chancy:
    """Any kind of move is as likely as another, and so is any card."""

    def __init__(self, dice: Random) -> None:
        self.dice = dice

    def choose(self, view: View) -> Move:
        match self.dice.choice([offer.move for offer in view.offers() if offer.move]):
            case Spin():
                return Spin(self.dice.choice(view.pile))
            case Skip(cards):
                return Skip(tuple(sorted(self.dice.sample(view.pile, len(cards)))))
            case move:
                return move


class Cautious:
    """Stop, else skip, else spin if a click is showing, else pull."""

    def __init__(self, dice: Random) -> None:
        self.dice = dice

    def choose(self, view: View) -> Move:
        if view.board.stage == "trick":
            return Play(self.dice.choice(view.hand))
        return safe_move(view)


class Bold(Cautious):
    """Always dare, and pull unless the Pan is as likely as not."""

    def choose(self, view: View) -> Move:
        if view.board.stage == "dare":
            return Dare()
        if view.board.stage == "turn" and view.risk(Pull()) < 1 / 2:
            return Pull()
        return super().choose(view)
