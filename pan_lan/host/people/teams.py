"""Who plays for which team. No two teams' names look alike, as no two people's do."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Final

from msgspec.structs import replace

from pan_lan.host.state.evening import Evening, Member
from pan_lan.host.state.refused import Refused
from pan_lan.protocol.limits import MOST_TEAMS
from pan_lan.protocol.text import clean_name, lookalike

# Names that read the same in English and in French.
TEAM_NAMES: Final = (
    *("Lions", "Pandas", "Cobras", "Dragons", "Jaguars", "Koalas", "Bisons", "Condors"),
    *("Pumas", "Gazelles", "Piranhas", "Scorpions", "Alligators", "Caribous", "Pythons", "Lynx"),
)


def join(evening: Evening, member: Member, typed: str) -> Evening:
    """By their own choice. Points go with a player, so after a game only a host moves one."""
    is_a_warm_up = evening.in_rounds and not evening.round
    has_played = not is_a_warm_up and any(score.person == member.id for score in evening.scores)
    if member.team and has_played and _find(evening, typed) != member.team:
        raise Refused("not-owner")
    # A name is a way to talk.
    if member.muted and lookalike(typed) and not _find(evening, typed):
        raise Refused("muted")
    return assign(evening, member, typed)


def assign(evening: Evening, member: Member, typed: str) -> Evening:
    evening = _with_a_team(evening, typed)
    return evening.with_member(replace(member, team=_find(evening, typed)))


def rename(evening: Evening, team: str, typed: str) -> Evening:
    """The name of another team merges the two, and no name disbands this one."""
    if not team:
        return _with_a_team(evening, typed)
    if team not in evening.teams:
        raise Refused("illegal")
    other, name = _find(evening, typed), clean_name(typed)
    name = other if other not in ("", team) else name if lookalike(name) else ""
    teams = tuple(dict.fromkeys(filter(None, (name if t == team else t for t in evening.teams))))

    def moved(people: tuple[Member, ...]) -> tuple[Member, ...]:
        return tuple(replace(each, team=name) if each.team == team else each for each in people)

    is_one_fewer = len(teams) < min(len(evening.teams), evening.teams_wanted)
    return replace(
        evening,
        teams=teams,
        teams_wanted=len(teams) * (len(teams) > 1) if is_one_fewer else evening.teams_wanted,
        members=moved(evening.members),
        absent=moved(evening.absent),
        barred=moved(evening.barred),
    )


def split(evening: Evening, count: int, players: Sequence[Member], dice: Random) -> Evening:
    if count > 1:
        return spread(replace(evening, teams_wanted=count), players, dice)
    for team in evening.teams:
        evening = rename(evening, team, "")
    return replace(evening, teams_wanted=0)


def spread(evening: Evening, players: Sequence[Member], dice: Random) -> Evening:
    """Each who has no team joins the smallest. The bots come last, so the people are even too."""
    for name in TEAM_NAMES:
        if len(evening.teams) < evening.teams_wanted:
            evening = _with_a_team(evening, name)
    sizes = Counter(member.team for member in evening.members if member.plays)
    free = [player for player in players if not player.team]
    dice.shuffle(free)
    for player in sorted(free, key=lambda player: not player.key):
        team = min(evening.teams[: evening.teams_wanted], key=sizes.__getitem__)
        sizes[team] += 1
        evening = evening.with_member(replace(player, team=team))
    return evening


def _find(evening: Evening, typed: str) -> str:
    wanted = lookalike(clean_name(typed))
    return next((team for team in evening.teams if lookalike(team) == wanted), "")


def _with_a_team(evening: Evening, typed: str) -> Evening:
    if _find(evening, typed) or not lookalike(name := clean_name(typed)):
        return evening
    if len(evening.teams) >= MOST_TEAMS:
        raise Refused("no-team")
    return replace(evening, teams=(*evening.teams, name))
