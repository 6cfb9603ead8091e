"""The results that a phone keeps. Its script draws them as a picture."""

from pan_lan.presentation.displays.sheet import sheet
from pan_lan.presentation.report import Report
from pan_lan.store.results import Results
from pan_lan.web.isolation import isolated
from pan_lan.web.messages import Keepsake


def keepsakes(results: Results | None) -> list[Keepsake]:
    if not results:
        return []
    people = sheet(Report([results]))
    return [
        Keepsake(
            isolated(each.title),
            list(map(isolated, each.notes)),
            each.columns,
            each.rows,
            each.winners,
            list(map(isolated, each.awards)),
        )
        for each in filter(None, (people, people.teams))
    ]
