"""Keeping those who share a device at one table, which outranks every other wish of the seating."""

from collections.abc import Sequence
from random import Random
from typing import Final, NamedTuple

from pan_lan.engine.cards import FEWEST_SEATS
from pan_lan.host.people import devices
from pan_lan.host.rounds.mixing import Meetings
from pan_lan.host.state.evening import Member

_SHUFFLES: Final = 20

Group = list[Member]


class Layout(NamedTuple):
    sizes: tuple[int, ...]
    groups: tuple[list[Group], ...]
    """For each table, those who must sit there together."""


def layout(players: Sequence[Member], usual: int, seats: int, most_tables: int) -> Layout | None:
    """As near the `usual` number of tables as can be, if all the players can be seated."""
    counts = range(1, min(most_tables, len(players) // FEWEST_SEATS) + 1)
    by_nearness = sorted(counts, key=lambda count: abs(count - usual))
    return next(filter(None, (_at_tables(players, count, seats) for count in by_nearness)), None)


def next_to_sit_out(players: Sequence[Member]) -> Member:
    """Of the largest groups, whoever is owed least. `players` has those who are owed most first."""
    groups = devices.groups(players)
    largest = max(map(len, groups))
    return max((group[-1] for group in groups if len(group) == largest), key=players.index)


def mixed_groups(tables: Sequence[list[Group]], met: Meetings, dice: Random) -> list[list[Member]]:
    """Each table's groups, after swaps between groups of one size so that they meet new ones."""

    def shuffled() -> list[list[Member]]:
        free = [group for table in tables for group in table if not group[0].first_table_only]
        dice.shuffle(free)

        def in_place_of(group: Group) -> Group:
            if group[0].first_table_only:
                return group
            return free.pop([len(other) for other in free].index(len(group)))

        return [[member for group in table for member in in_place_of(group)] for table in tables]

    def meetings(seating: list[list[Member]]) -> int:
        pairs = ((one.id, other.id) for table in seating for one in table for other in table)
        return sum(met.get(one, {}).get(other, 0) ** 2 for one, other in pairs)

    return min((shuffled() for _ in range(_SHUFFLES)), key=meetings)


def _at_tables(players: Sequence[Member], count: int, seats: int) -> Layout | None:
    """The largest groups are seated first, each at the emptiest table, and the bots last."""
    groups = sorted(devices.groups(players), key=len, reverse=True)
    if pinned := [player for player in players if player.first_table_only]:
        groups.insert(0, pinned)
    guests_alone = sum(bool(player.key) for player in players) - sum(map(len, groups))
    if count > len(groups) + guests_alone:
        return None
    sizes, tables = [0] * count, tuple(list[Group]() for _ in range(count))
    for group in groups:
        emptiest = sizes.index(min(sizes))
        sizes[emptiest] += len(group)
        tables[emptiest].append(group)
    for _ in range(len(players) - sum(sizes)):
        sizes[sizes.index(min(sizes))] += 1
    is_playable = all(FEWEST_SEATS <= size <= seats for size in sizes)
    return Layout(tuple(sizes), tables) if is_playable else None
