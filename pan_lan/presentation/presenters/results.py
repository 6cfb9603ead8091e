"""The results of a past evening, or the league of several."""

from collections.abc import Iterator
from typing import assert_never

from pan_lan.presentation.choices import Navigate, ResultsChoice
from pan_lan.presentation.displays.sheet import Sheet, sheet
from pan_lan.presentation.language import _
from pan_lan.presentation.page import Heading
from pan_lan.presentation.presenters.presenter import Presenter
from pan_lan.presentation.presenters.saving import offer_to_save
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.presentation.report import Report
from pan_lan.presentation.text import Line
from pan_lan.presentation.viewer import Viewer
from pan_lan.presentation.words import terms
from pan_lan.store.results import Results


class ResultsPresenter(Presenter[ResultsChoice]):
    def __init__(self, viewer: Viewer, *evenings: Results) -> None:
        super().__init__(viewer)
        self._report = Report(evenings)
        self._read_out: Report | None = None

    def _heading(self) -> Heading:
        return Heading(self._body().title)

    def _body(self) -> Sheet:
        return sheet(self._report)

    def _caption(self, prompt: str) -> list[Line]:
        shown = self._body()
        best_team = shown.teams.notes[:-1] if shown.teams else ()
        return [
            Line(" ".join((*shown.notes, *best_team)), "strong"),
            Line(" · ".join(shown.awards)),
        ]

    def _question(self) -> Question[ResultsChoice]:
        """A screen gives its arrows to the table, and has the same options along its bottom."""
        if not self.viewer.reads_lines:
            return Question()
        options = self._shortcuts()
        return Question("", options, len(options) - 1)

    def _shortcuts(self) -> list[Option[ResultsChoice]]:
        report = self._report
        other_side = _("People") if report.of_teams else _("Teams")
        return [
            *[Option(_("Save the results"), ResultsChoice.SAVE, key="s")]
            * bool(self.viewer.results_page),
            *[Option(other_side, ResultsChoice.TEAMS_OR_PEOPLE, key="e")] * bool(report.teams),
            Option(_("Close"), Navigate.CLOSE, key="q"),
        ]

    def _carry_out(self, choice: ResultsChoice) -> None:
        match choice:
            case ResultsChoice.SAVE:
                offer_to_save(self.viewer, self._report)
            case ResultsChoice.TEAMS_OR_PEOPLE:
                self._report = self._report._replace(of_teams=not self._report.of_teams)
            case _:
                assert_never(choice)

    def _new_lines(self) -> Iterator[str]:
        if self._read_out is self._report:
            return
        self._read_out, shown = self._report, self._body()
        yield from (shown.title, *shown.notes)
        for place, name, *figures in shown.rows:
            yield f"{place}) {name}. " + ", ".join(map(terms.labelled, shown.columns[2:], figures))
        yield from shown.awards
