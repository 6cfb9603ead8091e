"""The orders that choose an evening's format, its length and its final."""

from typing import assert_never

from msgspec.structs import replace

from pan_lan.host.rounds.timekeeper import Timekeeper
from pan_lan.host.state.evening import Evening
from pan_lan.host.state.refused import Refused
from pan_lan.protocol.requests import AddTime, Arrange, SetFinal, SetTime
from pan_lan.protocol.rounds import Arrangement, Schedule

PlanningOrder = Arrange | SetTime | AddTime | SetFinal


def carry_out(evening: Evening, order: PlanningOrder, timekeeper: Timekeeper) -> Evening:
    """The format is fixed once a round is dealt, and all the rest once the final is."""
    if evening.finalists or evening.phase != "open":
        raise Refused("illegal")
    match order:
        case Arrange(wanted):
            _require_possible(evening, wanted)
            if evening.schedule.minutes and evening.round:
                return timekeeper.fit_the_time_to(evening, wanted.rounds)
            return _arranged(evening, wanted)
        case SetTime(minutes):
            if evening.round or evening.seated:
                raise Refused("illegal")
            tournament = replace(evening.arrangement, format="tournament")
            schedule = replace(evening.schedule, minutes=minutes)
            evening = replace(evening, arrangement=tournament, schedule=schedule, automatic=True)
        case AddTime(minutes):
            evening = timekeeper.add_time(evening, minutes)
        case SetFinal(games):
            if evening.arrangement.format != "tournament":
                raise Refused("illegal")
            evening = replace(evening, schedule=replace(evening.schedule, final_games=games))
        case _:
            assert_never(order)
    return timekeeper.planned(evening)


def _require_possible(evening: Evening, wanted: Arrangement) -> None:
    is_fixed = evening.round > 0 or bool(evening.seated)
    too_short = wanted.format == "tournament" and wanted.rounds < max(1, evening.round)
    if too_short or (is_fixed and wanted.format != evening.arrangement.format):
        raise Refused("illegal")


def _arranged(evening: Evening, wanted: Arrangement) -> Evening:
    if wanted.format == "tournament":
        return replace(evening, arrangement=wanted, schedule=replace(evening.schedule, minutes=0))
    evening = replace(evening, arrangement=wanted, schedule=Schedule(), automatic=False)
    if wanted.format == "free-play":
        return evening
    members = tuple(replace(member, dropped=False) for member in evening.members)
    absent = tuple(replace(member, dropped=False) for member in evening.absent)
    return replace(evening, arrangement=Arrangement(), members=members, absent=absent)
