"""Who plays whom, in which seat, on which deal."""

from collections.abc import Callable, Iterable, Iterator
from math import gcd
from random import Random
from typing import NamedTuple

from pan_lan.bots.arena.entrants import Entrant
from pan_lan.engine.house_rules import HouseRules


class Fixture(NamedTuple):
    number: int
    """The game, counted from 1."""
    deal: int
    """Games of one deal have the same hands, lots and barrels."""
    entrants: tuple[int, ...]
    """By seat."""


# The games that the same entrants play, one after another.
Table = tuple[Fixture, ...]


class Contest(NamedTuple):
    entrants: tuple[Entrant, ...]
    games_each: int
    seats: int
    seed: int
    rules: HouseRules = HouseRules()

    @property
    def games(self) -> int:
        return total_games(len(self.entrants), self.games_each, self.seats)

    def tables(self) -> Iterator[Table]:
        return tables(len(self.entrants), self.games_each, self.seats, self.seed)


def total_games(entrants: int, games_each: int, seats: int) -> int:
    """The nearest number that lets all play as many games, in each seat as often."""
    step = seats * seats // gcd(entrants, seats)
    return max(1, round(games_each / step)) * step * entrants // seats


def tables(entrants: int, games_each: int, seats: int, seed: int) -> Iterator[Table]:
    """A table plays as many deals as it has seats, moving round by one seat for each.

    Those who have played least sit first, with the rivals that they have met least. So everyone
    plays the first deals, then everyone plays the next, but for the few who make up a last table.

    A table does not play one deal from every seat, as in bridge. The barrel would come round
    too, and favour one style of play each time: that was measured to add noise.
    """
    dice, turns = Random(f"tables {seed}"), [0] * entrants
    met = [[0] * entrants for _ in range(entrants)]
    for first in range(1, total_games(entrants, games_each, seats) + 1, seats):
        waiting, table = dice.sample(range(entrants), entrants), list[int]()
        while len(table) < seats:
            table.append(min(waiting, key=lambda e: (turns[e], sum(met[e][r] for r in table))))
            waiting.remove(table[-1])
        deal = turns[table[0]] * seats
        for entrant in table:
            turns[entrant] += 1
            for rival in table:
                met[entrant][rival] += 1
        dice.shuffle(table)
        yield tuple(Fixture(first + n, deal + n, (*table[n:], *table[:n])) for n in range(seats))


def sittings(
    in_order: Iterable[Table], cores_for: Callable[[Table], float], cores: int
) -> Iterator[list[Table]]:
    """Tables that can play at once. Each entrant still has one game at a time, in their order."""
    sitting: list[Table] = []
    for table in in_order:
        seated = {entrant for other in sitting for entrant in other[0].entrants}
        is_full = sum(map(cores_for, [*sitting, table])) > cores
        if is_full or seated.intersection(table[0].entrants):
            yield sitting
            sitting = []
        sitting.append(table)
    yield sitting
