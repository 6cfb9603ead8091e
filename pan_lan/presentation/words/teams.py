"""The teams, in words."""

from collections.abc import Sequence

from pan_lan.presentation.language import _
from pan_lan.presentation.teams import TeamRow
from pan_lan.presentation.words import terms


def winners(teams: Sequence[TeamRow]) -> str:
    best = [row.team for row in teams if row.place == 1 and row.games]
    if len(best) > 1:
        return terms.labelled(_("Best teams"), ", ".join(best)) + "."
    return terms.labelled(_("Best team"), best[0]) + "." if best else ""


def how_they_are_ranked(teams: Sequence[TeamRow]) -> str:
    if any(row.few_games for row in teams):
        return _("Teams are ranked by points a game. Those that played too little come last.")
    return _("Teams are ranked by points a game.") if teams else ""
