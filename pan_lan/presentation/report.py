"""What is to be shown or exported: an evening or a league, of people or of teams."""

from collections.abc import Sequence
from typing import NamedTuple

from pan_lan.presentation.league import Aliases, league, team_league
from pan_lan.presentation.teams import TeamRow
from pan_lan.store.results import ResultRow, Results


class Report(NamedTuple):
    evenings: Sequence[Results]
    """Oldest first."""
    same: Aliases = ()
    of_teams: bool = False

    @property
    def is_a_league(self) -> bool:
        return len(self.evenings) > 1

    @property
    def players(self) -> Sequence[ResultRow]:
        return league(self.evenings, self.same) if self.is_a_league else self.evenings[0].players

    @property
    def teams(self) -> list[TeamRow]:
        """`same` names people, unless the teams are what was asked for."""
        return team_league(self.evenings, self.same if self.of_teams and self.is_a_league else ())

    def records(self) -> list[dict[str, int | str]]:
        """The lines of `--json` and the rows of a CSV file. Scripts rely on their keys."""
        if self.of_teams:
            return [_picked(row, "place", "team", "points", "games") for row in self.teams]
        keys = "place", "name", "points", "wins", "games"
        return [_picked(row, *keys, *["team"] * bool(row.team)) for row in self.players]


def _picked(row: ResultRow | TeamRow, *keys: str) -> dict[str, int | str]:
    return {key: getattr(row, key) for key in keys}
