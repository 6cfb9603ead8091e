"""Which of a round's tables each of its players sits at."""

from random import Random

from pan_lan.host.rounds.mixing import Meetings, mixed
from pan_lan.host.rounds.seating import SeatingPlan
from pan_lan.host.rounds.together import mixed_groups
from pan_lan.host.state.evening import Evening, Member


def place(evening: Evening, plan: SeatingPlan, dice: Random) -> list[list[Member]]:
    """The guests are spread first, and swap with guests alone, so every table keeps one."""
    met = {score.person: dict(score.met) for score in evening.scores}
    tables = [[member.id for member in table] for table in _bound_to_a_table(plan, met, dice)]
    bound = {person for table in tables for person in table}
    free = [member for member in plan.seated if member.id not in bound]
    dice.shuffle(free)
    for member in sorted(free, key=lambda member: (not member.key, member.team)):
        with_room = (t for t, size in zip(tables, plan.sizes, strict=True) if len(t) < size)
        min(with_room, key=len).append(member.id)
    games = {score.person: score.games for score in evening.scores}
    kinds = {member.id: bool(member.key) for member in free}
    teams = {member.id: member.team for member in plan.seated if member.team}
    members = {member.id: member for member in plan.seated}
    seating = mixed(tables, met, games, kinds, dice, teams)
    return [[members[person] for person in table] for table in seating]


def _bound_to_a_table(plan: SeatingPlan, met: Meetings, dice: Random) -> list[list[Member]]:
    """For each table, those whom no swap may move: sharers, and guests who know table 1 alone."""
    if plan.groups:
        return mixed_groups(plan.groups, met, dice)
    pinned = [member for member in plan.seated if member.first_table_only]
    return [pinned, *([] for _ in plan.sizes[1:])]
