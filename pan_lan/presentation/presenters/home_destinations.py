"""The pages that the home page leads to. Its first frame does not wait for their code."""

from pathlib import Path
from typing import TYPE_CHECKING

from pan_lan.presentation.choices import PastEvening, PastGame, PastLeague
from pan_lan.presentation.presenters.joining import JoiningPresenter
from pan_lan.presentation.presenters.league import LeaguePicker
from pan_lan.presentation.presenters.lesson import LessonPresenter
from pan_lan.presentation.presenters.results import ResultsPresenter
from pan_lan.presentation.presenters.resuming import Reopen, ResumingPresenter
from pan_lan.presentation.presenters.review import whole_replay
from pan_lan.presentation.presenters.table import TablePresenter
from pan_lan.presentation.presenters.together import OpenTogether, TogetherPresenter
from pan_lan.presentation.viewer import Viewer
from pan_lan.runtime.problem import Problem
from pan_lan.store.records import read_record
from pan_lan.store.results import read_results

if TYPE_CHECKING:
    from pan_lan.session.guest.entrance import Entrance
    from pan_lan.session.guest.visit import Visit


class HomeDestinations:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer

    def learn(self, name: str) -> None:
        self._viewer.open(LessonPresenter(self._viewer, name))

    def look_back(self, past: PastGame | PastEvening | PastLeague) -> Problem | None:
        """Returns the error, if the file could not be read."""
        try:
            if isinstance(past, PastGame):
                self._viewer.open(whole_replay(self._viewer, read_record(past.path)))
            elif isinstance(past, PastEvening):
                self._viewer.open(ResultsPresenter(self._viewer, read_results(past.path)))
            else:
                self._viewer.open(LeaguePicker(self._viewer))
        except Problem as problem:
            return problem
        return None

    async def sit_down(self, visit: "Visit", solo: bool) -> None:
        await self._viewer.keep_open(TablePresenter(self._viewer, visit, solo))

    async def play_together(self, name: str, open_together: OpenTogether) -> Problem | None:
        """Returns the error, if the table could not be opened."""
        await self._viewer.keep_open(page := TogetherPresenter(self._viewer, name, open_together))
        return page.trouble

    async def resume(self, journal: Path, reopen: Reopen) -> Problem | None:
        """Returns the error, if the evening could not be opened."""
        await self._viewer.keep_open(resuming := ResumingPresenter(self._viewer, journal, reopen))
        return resuming.trouble

    async def join(self, entrance: "Entrance") -> Problem | None:
        """Returns the error, if the guest could not join."""
        await self._viewer.keep_open(joining := JoiningPresenter(self._viewer, entrance))
        return joining.trouble
