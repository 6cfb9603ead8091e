"""The teams' places, which follow from their members' points."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple, Protocol

from pan_lan.protocol.text import keystrokes


class Scorer(Protocol):
    points: int
    games: int


class TeamRow(NamedTuple):
    place: int
    team: str
    points: int
    games: int
    few_games: bool
    """It has under half as many games a member as the most active team, and is placed below."""


def ranked_teams(members: Iterable[tuple[str, Scorer]]) -> list[TeamRow]:
    """Best first by points a game, so that a small team can win. Equal teams share a place.

    A member who has played no game changes nothing, so nobody can harm a team by joining it late.
    """
    played: dict[str, list[Scorer]] = defaultdict(list)
    for team, member in members:
        played[team] += [member] if member.games else []
    points = {team: sum(each.points for each in played[team]) for team in played}
    games = {team: sum(each.games for each in played[team]) for team in played}
    activity = {team: Fraction(games[team], len(played[team]) or 1) for team in played}
    enough = max(activity.values(), default=Fraction()) / 2

    def merit(team: str) -> tuple[bool, bool, Fraction]:
        return games[team] > 0, activity[team] >= enough, Fraction(points[team], games[team] or 1)

    teams = sorted(sorted(played, key=keystrokes), key=merit, reverse=True)
    merits = list(map(merit, teams))
    return [
        TeamRow(
            merits.index(merit(team)) + 1,
            team,
            points[team],
            games[team],
            few_games=0 < activity[team] < enough,
        )
        for team in teams
    ]
