"""What opens over a screen: a menu, a line to type, the rules."""

from collections.abc import Callable
from typing import TypeVar

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, Static

from pan_lan.engine.board import Board
from pan_lan.ui.drawing.blocks import line
from pan_lan.ui.language import _
from pan_lan.ui.questions.question import Option, Question
from pan_lan.ui.widgets.asking import Asking
from pan_lan.ui.words.rules import keys, rules_for

T = TypeVar("T")

_CLOSE = "close"


class Dialog(Asking[T], ModalScreen[T]):
    def __init__(self, *above: Widget, as_list: bool = False) -> None:
        super().__init__(as_list)
        self.box = Vertical(*above, self.choices, id="dialog")

    def compose(self) -> ComposeResult:
        yield self.box

    def show(self, question: Question, most_rows: int) -> None:
        self.choices.ask(question)
        self.box.border_title = Content(self.choices.cursor.question.prompt)
        width = max(1, min(70, self.size.width) - 4)
        self.choices.styles.height = self.choices.rows_wanted(width, max(1, most_rows))


class Menu(Dialog[None]):
    def __init__(self, question: Callable[[], Question], act: Callable[[object], None]) -> None:
        self._prompt = Static(markup=False)
        super().__init__(self._prompt, as_list=True)
        self._question = question
        self._act = act

    def redraw(self) -> None:
        question = self._question()
        options = [*question.options, Option(_("Close"), _CLOSE)]
        self.show(question._replace(options=options), self.size.height - 4)
        self.box.border_title = None
        self._prompt.update(line(self.choices.cursor.question.prompt, "bold"))

    def act(self, action: object) -> None:
        if not self.choices.cursor.is_nested:
            self.dismiss()
        if action != _CLOSE:
            self._act(action)


class Prompt(Dialog[str]):
    """Gives the line typed, or None."""

    AUTO_FOCUS = "Input"

    def __init__(self, prompt: str, longest: int, value: str = "", secret: bool = False) -> None:
        self._input = Input(value, max_length=longest, password=secret)
        self._input.cursor_blink = False
        super().__init__(self._input)
        self._asks = prompt

    def redraw(self) -> None:
        self.show(Question(self._asks, [Option(_("OK"), True), Option(_("Cancel"), _CLOSE)]), 3)

    def press(self, key: str, character: str) -> None:
        if key in ("enter", "escape", "up", "down"):
            super().press(key, "")

    def act(self, action: object) -> None:
        self.dismiss(None if action == _CLOSE else self._input.value)


class Rules(Dialog[None]):
    def __init__(self, board: Board | None) -> None:
        sections = [*rules_for(board), keys()]
        parts = (line(f"{title}\n", "bold $text-accent") + line(text) for title, text in sections)
        self._page = VerticalScroll(Static(Content("\n\n").join(parts)), id="page")
        super().__init__(self._page)

    def redraw(self) -> None:
        rows = 3 if self.size.height >= 30 else 1
        self._page.styles.max_height = max(1, self.size.height - 2 - rows)
        self.show(Question(_("The rules"), [Option(_("Close"), _CLOSE, key="?")]), rows)

    def press(self, key: str, character: str) -> None:
        if key in ("up", "down"):
            self._page.scroll_relative(y=-2 if key == "up" else 2, animate=False)
        else:
            super().press(key, character)

    def act(self, action: object) -> None:
        self.dismiss()
