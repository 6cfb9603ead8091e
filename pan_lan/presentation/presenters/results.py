"""The results of a past evening."""

from collections.abc import Iterator
from typing import Never, assert_never

from pan_lan.presentation.choices import Navigate
from pan_lan.presentation.displays.sheet import Sheet, sheet
from pan_lan.presentation.language import _
from pan_lan.presentation.page import Heading
from pan_lan.presentation.presenters.presenter import Presenter
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.presentation.text import Line
from pan_lan.presentation.viewer import Viewer
from pan_lan.presentation.words import terms
from pan_lan.runtime.shell import command
from pan_lan.store.results import Results


class ResultsPresenter(Presenter[Never]):
    def __init__(self, viewer: Viewer, results: Results) -> None:
        super().__init__(viewer)
        self._results = results

    def _heading(self) -> Heading:
        return Heading(self._body().title)

    def _body(self) -> Sheet:
        return sheet([self._results])

    def _caption(self, prompt: str) -> list[Line]:
        sharing = _("To send it round: {command} --html, or --csv.").format(
            command=command("results")
        )
        return [Line(" ".join(self._body().notes), "strong"), Line(sharing, "muted")]

    def _question(self) -> Question[Never]:
        return Question()

    def _shortcuts(self) -> list[Option[Never]]:
        return [Option(_("Close"), Navigate.CLOSE, key="q")]

    def _carry_out(self, choice: Never) -> None:
        assert_never(choice)

    def _new_lines(self) -> Iterator[str]:
        shown = self._body()
        yield from (shown.title, *shown.notes)
        for place, name, *figures in shown.rows:
            yield f"{place}) {name}. " + ", ".join(map(terms.labelled, shown.columns[2:], figures))
        self.close()
