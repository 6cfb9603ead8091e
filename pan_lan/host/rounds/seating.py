"""Who plays next, and at tables of what size."""

from typing import NamedTuple

from pan_lan.engine.cards import FEWEST_SEATS
from pan_lan.host.people import attendance, devices, waiting_list
from pan_lan.host.rounds import together
from pan_lan.host.scoring import ranking
from pan_lan.host.state.evening import Evening, Member
from pan_lan.host.state.presence import Presence
from pan_lan.protocol.rounds import MOST_TABLES
from pan_lan.protocol.table_sizes import final_size, table_sizes


class SeatingPlan(NamedTuple):
    sizes: tuple[int, ...]
    """Of the tables. There are none if no game can be made."""
    seated: list[Member]
    waiting: list[Member]
    """The guests for whom there is no room this time, in the order of their claim."""
    groups: tuple[list[together.Group], ...] = ()
    """If anyone shares a device: for each table, those who must sit there together."""


def ready(evening: Evening, presence: Presence) -> list[Member]:
    """The guests and bots who could be seated now, those who are owed most first."""
    bots = [member for member in evening.members if member.wants_a_seat and not member.key]
    players = attendance.entrants(evening, presence) + bots
    return sorted(players, key=lambda m: (m.turns, m.last_game, m.ticket, m.id))


def plan(evening: Evening, presence: Presence) -> SeatingPlan:
    """As it would be dealt now. A round seats those who are away, and a final does not."""
    if not evening.in_rounds:
        return _at_one_table(*waiting_list.line_up(evening, presence))
    players = ready(evening, presence)
    guests = [player for player in players if player.key]
    # The bots play among themselves only at an evening where no guest ever meant to.
    if not guests and any(guest.plays and not guest.dropped for guest in evening.guests):
        return SeatingPlan((), [], [])
    if evening.final_is_next:
        return _at_one_table(_finalists(evening, list(filter(presence.is_here, players))), [])
    return _round(evening, guests, [player for player in players if not player.key])


def up_next(evening: Evening, presence: Presence) -> list[Member]:
    """Who plays next, if the finalists who are away come back in time."""
    if not (evening.final_is_next and evening.seats_the_away):
        return plan(evening, presence).seated
    wanting = (member for member in evening.members if member.wants_a_seat)
    return _finalists(
        evening, [m for m in wanting if attendance.may_reach_the_final(m, evening, presence)]
    )


def earned_the_final(evening: Evening) -> list[Member]:
    """Who would play it if everyone were here, less those who sit out."""
    return _finalists(evening, [m for m in evening.members if m.plays and not m.dropped])


def _at_one_table(players: list[Member], waiting: list[Member]) -> SeatingPlan:
    return SeatingPlan((len(players),) if len(players) >= FEWEST_SEATS else (), players, waiting)


def _round(evening: Evening, guests: list[Member], bots: list[Member]) -> SeatingPlan:
    at_the_first = [guest for guest in guests if guest.first_table_only]
    too_many = {guest.id for guest in at_the_first[evening.settings.seats :]}
    players = [guest for guest in guests if guest.id not in too_many]
    seats, most_tables = evening.settings.seats, _most_tables(evening)
    while True:
        # To keep sharers together, the bots give up their seats before any sharer does.
        for bots_kept in range(len(bots), -1, -1):
            sizes, seated = _fill_the_tables(evening, players, bots[:bots_kept])
            if not devices.groups(seated):
                return SeatingPlan(sizes, seated, _left_out(guests, seated))
            if fit := together.layout(seated, len(sizes), seats, most_tables):
                return SeatingPlan(fit.sizes, seated, _left_out(guests, seated), fit.groups)
        players.remove(together.next_to_sit_out(seated))


def _fill_the_tables(
    evening: Evening, players: list[Member], bots: list[Member]
) -> tuple[tuple[int, ...], list[Member]]:
    """The sizes of the tables, and who fits. Bots make no table of their own."""
    pinned = sum(player.first_table_only for player in players)
    tables_with_a_guest = len(players) - pinned + bool(pinned)
    for with_bots in range(len(players) + len(bots), len(players) - 1, -1):
        sizes = _sizes(evening, with_bots, pinned)
        if len(sizes) <= tables_with_a_guest or not players:
            break
    return sizes, (players + bots)[: sum(sizes) or len(players + bots)]


def _left_out(guests: list[Member], seated: list[Member]) -> list[Member]:
    have_a_seat = {member.id for member in seated}
    return [guest for guest in guests if guest.id not in have_a_seat]


def _most_tables(evening: Evening) -> int:
    most = evening.arrangement.most_tables or MOST_TABLES
    return most if evening.games_left is None else min(most, max(1, evening.games_left))


def _sizes(evening: Evening, players: int, pinned: int) -> tuple[int, ...]:
    """Table 1 grows for the `pinned`, who can sit nowhere else."""
    seats, most = evening.settings.seats, _most_tables(evening)
    sizes = table_sizes(players, seats, most)
    if sizes and pinned > sizes[0]:
        return (pinned, *table_sizes(players - pinned, seats, most - 1))
    return sizes


def _finalists(evening: Evening, players: list[Member]) -> list[Member]:
    """The best of these who have played. If they are all bots, the last gives way to a guest."""
    standings = [row for row in ranking.standings(evening) if row.games]
    by_id = {player.id: player for player in players}
    size = min(final_size(len(standings)), evening.settings.seats)
    best = [by_id[row.person] for row in standings if row.person in by_id]
    best_guest = next((player for player in best if player.key), None)
    if best_guest and best_guest not in best[:size]:
        return [*best[: size - 1], best_guest]
    return best[:size]
