"""The final, and what gave a tournament its places."""

from collections.abc import Sequence

from pan_lan.presentation.language import _
from pan_lan.protocol.standings import Standing
from pan_lan.store.results import ResultRow

Rows = Sequence[Standing] | Sequence[ResultRow]


def what_decided(rows: Rows, final_games: int) -> str:
    """At the end of a tournament, whose champion may have fewer points than those below."""
    if not final_games:
        return _("There was no final, so points gave the places.")
    if not any(row.finalist for row in rows):
        return _("The evening ended before anyone won the final, so points gave the places.")
    return _("The final gave the top places.")
