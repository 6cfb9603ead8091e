"""A game judged after the fact: who stood to win, what was luck, and what was a mistake."""

from collections.abc import Generator, Iterator, Sequence
from functools import lru_cache
from random import Random
from statistics import fmean
from typing import Final, NamedTuple

from pan_lan.bots import expert
from pan_lan.bots.solver import outlook
from pan_lan.bots.solver.rule_sets import require_solved
from pan_lan.bots.solver.search import ROUNDING, Chances
from pan_lan.engine.cards import Cards
from pan_lan.engine.game import Game
from pan_lan.engine.moves import Move, Play
from pan_lan.engine.record import Record, opening, steps

COSTLY: Final = 0.01
"""A choice that gives up this much of a chance to win is worth pointing out."""
IMAGINED_ORDERS: Final = 1000
ORDERS_A_SLICE: Final = 20


class Mistake(NamedTuple):
    number: int
    """The move, counted from 1."""
    seat: int
    played: Move
    better: Move
    played_worth: float
    better_worth: float

    @property
    def cost(self) -> float:
        return self.better_worth - self.played_worth


class GoodChoice(NamedTuple):
    number: int
    seat: int
    played: Move
    worse: Move
    """The worst that was on offer."""
    gain: float


class Account(NamedTuple):
    """What took a seat from an even share to its last chance. The three add up to that change."""

    luck: float
    """The deal, the tricks and the barrel cards turned, by anyone."""
    skill: float
    """What the seat's own choices gave up: 0 for the expert's play, and never above."""
    others: float
    """The choices of rivals, and moves that a clock or a stand-in made."""


class Review(NamedTuple):
    chances: tuple[Chances, ...]
    """`chances[n][seat]` is the chance to win after n moves. `chances[0]` follows the deal."""
    turning_point: int | None
    """The move, counted from 1, that shifted the chances most. None until one shifts them."""
    mistakes: tuple[Mistake, ...]
    """The costly choices, in the order played."""
    accounts: tuple[Account, ...]
    """By seat."""
    good_choices: tuple[GoodChoice, ...]
    """Those that were no mistake, where a costly one was on offer."""
    strokes_of_luck: tuple[tuple[float, ...], ...]
    """`strokes_of_luck[n][seat]` is what luck gave at move n. Move 0 is the deal."""


class Reviewer:
    """Judges a record in short slices, so that an event loop can serve others between them."""

    def __init__(self, record: Record) -> None:
        """It raises `Unsolved` if the solver lacks the record's rules."""
        require_solved(record.rules)
        self._slices = _judge_in_slices(record)
        self._review: Review | None = None

    def advance(self) -> Review | None:
        """Do one slice. It returns the review once that is whole."""
        self._review = self._review or next(self._slices)
        return self._review


# One process draws every phone, and a whole room may ask for the same few games at once.
@lru_cache(maxsize=16)
def reviewer_of(record: Record) -> Reviewer:
    return Reviewer(record)


def review(record: Record) -> Review:
    """Judge a record, finished or not. It raises `Unsolved` if the solver lacks its rules."""
    reviewer = reviewer_of(record)
    while (whole := reviewer.advance()) is None:
        pass
    return whole


def moment_that_mattered(review: Review, seat: int | None) -> int | None:
    """The turning point of one seat's own chance, or else of everyone's."""
    if seat is None:
        return review.turning_point
    return _turning_point([(chances[seat],) for chances in review.chances])


def _judge_in_slices(record: Record) -> Iterator[Review | None]:
    even = 1 / len(record.players)
    history = [(yield from _chances(opening(record)))]
    strokes = [tuple(chance - even for chance in history[0])]
    skill = [0.0] * len(record.players)
    mistakes, good_choices = [], []
    for number, step in enumerate(steps(record), 1):
        yield None
        # A card laid face down changes nothing until the trick is shown.
        face_down = step.after.board.decision == step.before.board.decision
        expected = history[-1]
        now = expected if face_down else (yield from _chances(step.after))
        seat, played = step.entry.seat, step.entry.move
        if not isinstance(played, Play):
            expected = outlook.chances_after(step.before.board, played)
        if not (isinstance(played, Play) or step.entry.auto):
            worths = expert.worth(step.before.view(seat))
            better, worse = expert.best(worths), min(worths, key=worths.__getitem__)
            mistake = Mistake(number, seat, played, better, expected[seat], worths[better])
            if mistake.cost > ROUNDING:
                skill[seat] -= mistake.cost
            if mistake.cost >= COSTLY:
                mistakes.append(mistake)
            elif (gain := expected[seat] - worths[worse]) >= COSTLY:
                good_choices.append(GoodChoice(number, seat, played, worse, gain))
        strokes.append(tuple(new - old for new, old in zip(now, expected, strict=True)))
        history.append(now)
    luck = [sum(own) for own in zip(*strokes, strict=True)]
    accounts = tuple(
        Account(luck[seat], skill[seat], last - even - luck[seat] - skill[seat])
        for seat, last in enumerate(history[-1])
    )
    yield Review(
        tuple(history),
        _turning_point(history),
        tuple(mistakes),
        accounts,
        tuple(good_choices),
        tuple(strokes),
    )


def _chances(game: Game) -> Generator[None, None, Chances]:
    """A review sees every hand, but not the order in which the cards are going to be laid."""
    if game.board.stage != "trick":
        return outlook.chances(game.board)
    dice = Random(0)
    hands: list[Cards] = [*game.hands, game.ghost] if game.ghost else [*game.hands]
    slices = []
    for _slice in range(IMAGINED_ORDERS // ORDERS_A_SLICE):
        yield None
        orders = (
            [tuple(dice.sample(hand, len(hand))) for hand in hands] for _ in range(ORDERS_A_SLICE)
        )
        slices.append(outlook.chances_over(game.board, orders))
    return tuple(map(fmean, zip(*slices, strict=True)))


def _turning_point(history: Sequence[Chances]) -> int | None:
    def shift(number: int) -> float:
        before, after = history[number - 1], history[number]
        return sum(abs(new - old) for old, new in zip(before, after, strict=True))

    number = max(range(1, len(history)), key=shift, default=None)
    return number if number and shift(number) > ROUNDING else None
