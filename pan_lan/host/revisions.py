"""Numbers the versions of the evening's results."""

from msgspec.structs import replace

from pan_lan.host.scoring import ranking
from pan_lan.host.state.evening import Evening


def revised(before: Evening, after: Evening) -> Evening:
    """The count stops at the end, so that everyone who saw the podium holds the same revision."""
    if after.without_tables is before.without_tables or before.phase == "over":
        return after
    is_the_same = _results(before) == _results(after)
    return after if is_the_same else replace(after, revision=after.revision + 1)


def _results(evening: Evening) -> object:
    progress = evening.games_played, evening.phase == "over"
    return evening.name, progress, evening.teams, ranking.standings(evening)
