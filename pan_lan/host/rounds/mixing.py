"""Mixing a round's tables, so that people meet new rivals and no team-mates."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from itertools import combinations, permutations
from random import Random
from types import MappingProxyType
from typing import Final

from pan_lan.protocol.room import PersonId

# Each swap looks at every possible partner. This many keep a full room under a tenth of a second.
MOST_SWAPS: Final = 150
# A small room has few ways to mix, and can afford many tries.
_SEATS_TRIED: Final = 240
# A third meeting weighs more than this many second ones, and so on.
_STEEPNESS: Final = 8

Meetings = Mapping[PersonId, Mapping[PersonId, int]]
"""How often each person has played with each other one."""
Teams = Mapping[PersonId, str]
"""The team of each who has one. Keeping team-mates apart outranks meeting new people."""


def mixed(
    tables: Sequence[Sequence[PersonId]],
    met: Meetings,
    games: Mapping[PersonId, int],
    kinds: Mapping[PersonId, Hashable],
    dice: Random,
    teams: Teams = MappingProxyType({}),
) -> list[list[PersonId]]:
    """The same tables after swaps between people of one kind. Whoever has no kind stays put.

    Those who are owed a smaller table must soon share one, however often they have met. So each
    mix is tried out on the round after it, and one that forces a third meeting is passed over.
    """
    people = [person for table in tables for person in table]
    if len(set(map(len, tables))) == 1:
        return _swapped(tables, met, games, kinds, dice, teams)
    games_after = {person: games.get(person, 0) + 1 for person in people}
    mixes = []
    for attempt in range(1, _SEATS_TRIED // len(people) + 1):
        # Long searches all end in the same mix, so each one is shorter than the last.
        mix = _swapped(tables, met, games, kinds, dice, teams, MOST_SWAPS // attempt)
        met_after = _after(mix, met)
        met_later = _after(_swapped(mix, met_after, games_after, kinds, dice, teams), met_after)
        mixes.append((_team_mates(mix, teams), _most(met_after), _most(met_later), mix))
        if _most(met_later) <= 2 and mixes[-1][0] <= mixes[0][0]:
            return mix
    return min(mixes, key=lambda tried: tried[:3])[3]


def _team_mates(tables: Sequence[Sequence[PersonId]], teams: Teams) -> int:
    """The pairs of them who share a table."""
    pairs = (pair for table in tables for pair in combinations(table, 2))
    return sum(one in teams and teams[one] == teams.get(other) for one, other in pairs)


def _most(met: Meetings) -> int:
    return max(rivals.get(other, 0) for rivals in met.values() for other in met)


def _after(tables: Sequence[Sequence[PersonId]], met: Meetings) -> Meetings:
    return {
        one: Counter(met.get(one, {})) + Counter(other for other in table if other != one)
        for table in tables
        for one in table
    }


def _swapped(
    tables: Sequence[Sequence[PersonId]],
    met: Meetings,
    games: Mapping[PersonId, int],
    kinds: Mapping[PersonId, Hashable],
    dice: Random,
    teams: Teams,
    most_swaps: int = MOST_SWAPS,
) -> list[list[PersonId]]:
    """The smaller tables go to those who have had fewest turns at one, and no swap undoes that."""
    seating = [list(table) for table in tables]
    where = {person: table for table in seating for person in table}
    largest = max(map(len, seating))
    # Each turn at a table that is one seat smaller has left them one meeting short.
    turns = {p: games.get(p, 0) * (largest - 1) - sum(met.get(p, {}).values()) for p in where}
    weights = _weights(where, met, teams)

    def cost(person: PersonId, table: list[PersonId], replacing: PersonId) -> int:
        known = weights[person]
        return sum(known[other] for other in table if other != replacing)

    def change(one: PersonId, other: PersonId) -> int:
        after = cost(one, where[other], other) + cost(other, where[one], one)
        return after - cost(one, where[one], one) - cost(other, where[other], other)

    def unfairness(one: PersonId, other: PersonId) -> int:
        """Above 0 if a swap would give the smaller table to the one who has had it more."""
        return (turns[one] - turns[other]) * (len(where[one]) - len(where[other]))

    def partners(one: PersonId) -> list[PersonId]:
        return [p for p in where if where[p] is not where[one] and kinds.get(p) == kinds[one]]

    def swap(one: PersonId, other: PersonId) -> None:
        here, there = where[one], where[other]
        here[here.index(one)], there[there.index(other)] = other, one
        where[one], where[other] = there, here

    movable = [person for person in where if person in kinds]
    while unfair := next(
        ((one, p) for one in movable for p in partners(one) if unfairness(one, p) < 0), None
    ):
        swap(*unfair)

    best, now, fewest, last_moved = [list(table) for table in seating], 0, 0, set[PersonId]()
    for _ in range(most_swaps):
        unhappy = [p for p in movable if cost(p, where[p], p)]
        if not unhappy:
            break
        one = dice.choice(unhappy)
        # Even a swap that costs is made, to get out of a corner, but it is not undone at once.
        swaps = [
            (change(one, other), dice.random(), other)
            for other in partners(one)
            if other not in last_moved and not unfairness(one, other)
        ]
        last_moved = set()
        if swaps:
            difference, _, other = min(swaps)
            swap(one, other)
            last_moved = {one, other}
            if (now := now + difference) < fewest:
                best, fewest = [list(table) for table in seating], now
    return best


def _weights(people: Collection[PersonId], met: Meetings, teams: Teams) -> Meetings:
    """What it costs to seat each pair together. It is 0 for rivals who have not met."""
    weights = {
        one: {other: _STEEPNESS ** met.get(one, {}).get(other, 0) - 1 for other in people}
        for one in people
    }
    more_than_all_meetings = 1 + sum(sum(each.values()) for each in weights.values())
    for one, other in permutations(teams, 2):
        if teams[one] == teams[other]:
            weights[one][other] += more_than_all_meetings
    return weights
