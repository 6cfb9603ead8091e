"""The final, and what gave a tournament its places."""

from collections.abc import Sequence
from itertools import pairwise

from pan_lan.presentation.language import _
from pan_lan.protocol.standings import Standing
from pan_lan.store.results import ResultRow

Rows = Sequence[Standing | ResultRow]


def what_decided(rows: Rows, final_games: int) -> str:
    """At the end of a tournament, whose champion may have fewer points than those below."""
    if not final_games:
        return _("There was no final, so points gave the places.")
    if not any(row.finalist for row in rows):
        return _("The evening ended before anyone won the final, so points gave the places.")
    return " ".join(filter(None, [_("The final gave the top places."), score(rows), *ties(rows)]))


def ties(rows: Rows) -> list[str]:
    """Of a final of several games that is over, from the top down."""
    level = _("{ahead} and {behind} tied in the final, but {ahead} was ahead before it.")
    return [
        level.format(ahead=ahead.name, behind=behind.name)
        for ahead, behind in pairwise(row for row in rows if row.final)
        if sum(ahead.final) == sum(behind.final)
    ]


def score(rows: Rows) -> str:
    """Of a final of several games, once one has been played."""
    leaders = sorted((row for row in rows if row.final), key=lambda row: -sum(row.final))
    points = ", ".join(f"{row.name} ({sum(row.final)})" for row in leaders)
    return _("Points in the final: {points}.").format(points=points) if leaders else ""
