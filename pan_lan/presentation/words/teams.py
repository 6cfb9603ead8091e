"""The teams, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pan_lan.presentation.language import _
from pan_lan.presentation.teams import TeamRow, ranked_teams
from pan_lan.presentation.words import terms
from pan_lan.protocol.room import Room


class TeamScores(NamedTuple):
    title: str
    entries: tuple[str, ...]
    """Best first."""


def in_the_room(room: Room) -> list[TeamRow]:
    return ranked_teams((room.team(row.team), row) for row in room.standings if row.team)


def scores(room: Room) -> TeamScores | None:
    """Once any team has played."""
    entries = tuple(_entry(row) for row in in_the_room(room) if row.games)
    return TeamScores(_("Teams, in points a game"), entries) if entries else None


def read_out(shown: TeamScores | None) -> str:
    return terms.labelled(shown.title, " · ".join(shown.entries)) if shown else ""


def members(room: Room) -> Iterator[str]:
    for number, team in enumerate(room.teams, 1):
        names = room.names(person.id for person in room.people if person.team == number)
        yield terms.labelled(team, names or _("nobody yet"))


def plan(room: Room) -> str:
    """For those who are gathering."""
    sizes = Counter(person.team for person in room.people)
    teams = ", ".join(f"{team} ({sizes[number]})" for number, team in enumerate(room.teams, 1))
    sentences = [terms.labelled(_("Teams"), teams) + "."] if teams else []
    if room.teams_wanted and any(person.plays and not person.team for person in room.people):
        spread = _("Whoever has no team is put in one of {count} at the deal.")
        sentences.append(spread.format(count=room.teams_wanted))
    return " ".join(sentences)


def winners(teams: Sequence[TeamRow]) -> str:
    best = [row.team for row in teams if row.place == 1 and row.games]
    label = _("Best teams") if len(best) > 1 else _("Best team")
    return terms.labelled(label, ", ".join(best)) if best else ""


def how_they_are_ranked(teams: Sequence[TeamRow]) -> str:
    if any(row.few_games for row in teams):
        return _("Teams are ranked by points a game. Those that played too little come last.")
    return _("Teams are ranked by points a game.") if teams else ""


def _entry(row: TeamRow) -> str:
    notes = terms.average(row.points, row.games), *[_("too few games")] * row.few_games
    return f"{row.place}. {row.team} ({', '.join(notes)})"
