"""What opens over a page: a menu, a line to type, the rules."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Never, TypeVar, assert_never

from pan_lan.engine.board import Board
from pan_lan.presentation.choices import Navigate, PromptChoice
from pan_lan.presentation.language import _
from pan_lan.presentation.page import MenuBox, ReadingBox, TextBox
from pan_lan.presentation.presenters.presenter import Presenter
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.presentation.viewer import Viewer
from pan_lan.presentation.words import terms
from pan_lan.presentation.words.rules import rules_for

C = TypeVar("C")


class Menu(Presenter[C]):
    """Asks on behalf of the page behind it, which carries the choice out."""

    shape = "list"

    def __init__(
        self, viewer: Viewer, question: Callable[[], Question[C]], carry_out: Callable[[C], None]
    ) -> None:
        super().__init__(viewer)
        self._ask = question
        self._pass_on = carry_out
        self._numbers: dict[str, int] = {}
        """By title, in the order that the entries were first read out."""

    def _body(self) -> MenuBox:
        return MenuBox()

    def _question(self) -> Question[C]:
        question = self._ask()
        close: Option[C] = Option(question.way_out or _("Close"), Navigate.CLOSE)
        question = replace(question, options=[*question.options, close])
        return self._with_new_entries_last(question) if self.viewer.reads_lines else question

    def _with_new_entries_last(self, question: Question[C]) -> Question[C]:
        """A number may be half typed, so an entry that is added must not take another's."""
        for option in question.options:
            self._numbers.setdefault(option.title, len(self._numbers))
        options = sorted(question.options, key=lambda option: self._numbers[option.title])
        if question.default is None:
            return replace(question, options=options)
        default = options.index(question.options[question.default])
        return replace(question, options=options, default=default)

    def _carry_out(self, choice: C) -> None:
        if not self._cursor.is_nested:
            self.close()
        self._pass_on(choice)


class Interruption(Presenter[PromptChoice]):
    """News that has to be confirmed. No key or tap that was meant for another page does that."""

    shape = "list"

    def __init__(self, viewer: Viewer, news: str, answer: str, go_on: Callable[[], None]) -> None:
        super().__init__(viewer)
        self._news = news
        self._answer = answer
        self._go_on = go_on

    def _body(self) -> MenuBox:
        return MenuBox(interrupts=True)

    def _question(self) -> Question[PromptChoice]:
        return Question(self._news, [Option(self._answer, PromptChoice.SUBMIT)], default=None)

    def _carry_out(self, choice: PromptChoice) -> None:
        self.close()
        self._go_on()

    def _escape(self) -> None:
        """A tap beside the box is an escape, and may have been meant for the page behind."""


class Prompt(Presenter[PromptChoice]):
    """`take` is given the line. An empty one cancels, unless the prompt `takes_nothing` too."""

    def __init__(
        self,
        viewer: Viewer,
        prompt: str,
        box: TextBox,
        take: Callable[[str], None],
        takes_nothing: bool = False,
    ) -> None:
        super().__init__(viewer)
        self._takes_nothing = takes_nothing
        self._prompt = prompt
        self._box = box
        self._take_line = take

    def write(self, text: str) -> None:
        self._box = self._box._replace(text=text[: self._box.longest])
        self.viewer.redraw()

    def _body(self) -> TextBox:
        return self._box

    def _question(self) -> Question[PromptChoice]:
        submit = Option(_("OK"), PromptChoice.SUBMIT)
        return Question(self._prompt, [submit, Option(_("Cancel"), Navigate.CLOSE)])

    def _carry_out(self, choice: PromptChoice) -> None:
        self.close()
        if self._box.text or self._takes_nothing:
            self._take_line(self._box.text)


class Rules(Presenter[Never]):
    def __init__(self, viewer: Viewer, board: Board | None) -> None:
        super().__init__(viewer)
        self._board = board

    def _body(self) -> ReadingBox:
        return ReadingBox(tuple(rules_for(self._board)))

    def _question(self) -> Question[Never]:
        return Question(_("The rules"), [Option(_("Close"), Navigate.CLOSE, key="?")])

    def _carry_out(self, choice: Never) -> None:
        assert_never(choice)

    def _new_lines(self) -> Iterator[str]:
        yield from (terms.labelled(*section) for section in self._body().sections)
        self.close()
