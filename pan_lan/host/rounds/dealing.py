"""Dealing the next game at every table."""

from collections.abc import Callable
from itertools import chain, filterfalse
from random import Random

from msgspec.structs import replace

from pan_lan.host.game import shuffle
from pan_lan.host.people import attendance, teams
from pan_lan.host.rounds import placing, seating
from pan_lan.host.scoring import ranking
from pan_lan.host.state.evening import Evening, Member
from pan_lan.host.state.presence import Presence
from pan_lan.host.state.refused import Refused
from pan_lan.protocol.room import PersonId


def give_up_on(evening: Evening, presence: Presence, people: tuple[PersonId, ...]) -> Evening:
    """Whoever of them has come back since they were named keeps their seat."""
    away = (guest for guest in evening.guests if guest.id in people and not presence.is_here(guest))
    return attendance.marked(evening, away, "gone")


def deal(evening: Evening, presence: Presence, entropy: Callable[[int], bytes]) -> Evening:
    """Seat the next games, and begin their shuffles. A deal lifts a pause."""
    if evening.finalists:
        tables = [_finalists_again(evening)]
    else:
        evening, tables = _seat(evening, presence, entropy)
    evening = replace(evening, paused=False)
    for sleeper in filterfalse(presence.is_here, chain(*tables)):
        presence.contact(sleeper).slept_through_the_deal = True
    overslept = (guest for guest in evening.guests if guest.attendance == "overslept")
    evening = attendance.marked(evening, overslept, "gone")
    return shuffle.begin_at_every_table(evening, tables, entropy)


def _seat(
    evening: Evening, presence: Presence, entropy: Callable[[int], bytes]
) -> tuple[Evening, list[list[Member]]]:
    if evening.teams_wanted:
        evening = teams.spread(evening, seating.ready(evening, presence), Random(entropy(32)))
    plan = seating.plan(evening, presence)
    if not plan.sizes:
        raise Refused("too-few")
    if not evening.in_rounds:
        return evening, [plan.seated]
    evening = _with_places_noted(evening)
    if evening.final_is_next:
        finalists = tuple(member.id for member in plan.seated)
        missed = tuple(m.id for m in seating.earned_the_final(evening) if m.id not in finalists)
        return replace(evening, finalists=finalists, missed_the_final=missed), [plan.seated]
    tables = placing.place(evening, plan, Random(entropy(32)))
    return replace(evening, round=evening.round + 1), tables


def _finalists_again(evening: Evening) -> list[Member]:
    """One who has left, or was removed, keeps the seat, and a stand-in plays it."""
    before = evening.result_at(1)
    assert before and before.record, "each table's latest game is kept"
    seats = zip(before.people, before.record.players, strict=True)
    return [evening.member(person) or Member(person, name) for person, name in seats]


def _with_places_noted(evening: Evening) -> Evening:
    """A climb is counted from here. Games played at one table beforehand were a warm-up."""
    if not evening.round:
        return replace(evening, scores=())
    places = {row.person: row.place for row in ranking.standings(evening)}
    scores = (replace(s, place_before=places.get(s.person, 0)) for s in evening.scores)
    return replace(evening, scores=tuple(scores))
