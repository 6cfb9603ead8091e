"""Picking the past evenings that make a league."""

from contextlib import suppress
from pathlib import Path

from pan_lan.presentation.choices import LeagueChoice, Navigate
from pan_lan.presentation.displays.sheet import evening_title
from pan_lan.presentation.language import _
from pan_lan.presentation.page import MenuBox
from pan_lan.presentation.presenters.presenter import Presenter
from pan_lan.presentation.presenters.results import ResultsPresenter
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.presentation.viewer import Viewer
from pan_lan.presentation.words import terms
from pan_lan.runtime.problem import Problem
from pan_lan.store.results import Results, past_evenings, read_results


class LeaguePicker(Presenter[LeagueChoice | Path]):
    shape = "list"

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self._evenings: dict[Path, Results] = {}
        """Newest first."""
        for path in past_evenings():
            with suppress(Problem):
                self._evenings[path] = read_results(path)
        self._picked = set(self._evenings)

    def _body(self) -> MenuBox:
        return MenuBox()

    def _question(self) -> Question[LeagueChoice | Path]:
        count, title = len(self._picked), _("Show the league")
        options: list[Option[LeagueChoice | Path]] = [
            Option(title, LeagueChoice.SHOW, (_("{count} evenings").format(count=count),))
            if count > 1
            else Option(title, None, (_("needs 2 evenings"),)),
            Option(_("Leave all out") if count else _("Count all"), LeagueChoice.ALL_OR_NONE),
        ]
        for path, results in self._evenings.items():
            state = _("counts") if path in self._picked else _("left out")
            details = state, terms.players(len(results.players))
            options.append(Option(evening_title(results), path, details, stays=True))
        options.append(Option(_("Close"), Navigate.CLOSE))
        return Question(_("Choose an evening to leave it out, or to count it."), options)

    def _carry_out(self, choice: LeagueChoice | Path) -> None:
        if isinstance(choice, Path):
            self._picked ^= {choice}
        elif choice is LeagueChoice.ALL_OR_NONE:
            self._picked = set() if self._picked else set(self._evenings)
        else:
            picked = [each for path, each in self._evenings.items() if path in self._picked]
            self.viewer.open(ResultsPresenter(self.viewer, *reversed(picked)))
