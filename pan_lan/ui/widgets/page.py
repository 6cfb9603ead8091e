"""The frame of a full screen: title, body, caption, choices and the bottom line."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from pan_lan.ui.drawing.blocks import Block, line, padded
from pan_lan.ui.questions.question import Option, Question
from pan_lan.ui.widgets.asking import NARROW, WIDE, Asking
from pan_lan.ui.widgets.picture import Picture


class Page(Asking[None]):
    def __init__(self, *body: Widget, as_list: bool = False) -> None:
        super().__init__(as_list)
        self._body = body
        self._title = Picture("title")
        self._caption = Static(id="caption", markup=False)
        self._said = Content("")

    def compose(self) -> ComposeResult:
        yield self._title
        yield Vertical(*self._body, id="body")
        yield self._caption
        yield self.choices
        yield self.bar

    @property
    def rows_for_choices(self) -> int:
        """The same for every question at one size, so that nothing jumps between moves."""
        width, height = self.size
        if width >= WIDE and height >= 44:
            return 12
        if width < NARROW and height >= 30:
            # On a phone, three choices one above the other are each as tall as a finger.
            return 12 if height >= 42 else 9
        return 6 if height >= 22 else 4

    def entitle(self, subject: str, corner: str = "", style: str = "") -> None:
        def draw(width: int, height: int) -> Block:
            name = line(" Pan, t'es mort !  " if width >= NARROW else " ", "bold $text-accent")
            right = line(f" {corner} " if corner else "", style or "bold")
            room = max(1, width - name.cell_length - right.cell_length)
            return [name + line(padded(subject, room)) + right]

        self._title.draw(draw)

    def ask(self, question: Question, bar: list[Option], rows: int | None = None) -> bool:
        """Says whether the question is a new one."""
        is_new = self.choices.ask(question)
        self.bar.ask(Question("", bar))
        if is_new and question.first_highlight is not None:
            self.focus_on(self.choices)
        rows = self.rows_for_choices if rows is None else rows
        cursor = self.choices.cursor
        if cursor.is_nested and not any(option.card for option in cursor.question.options):
            # A long list borrows rows from the table, to keep its way back in sight.
            rows = max(rows, min(len(cursor.question.options), self.size.height // 3))
        self.choices.styles.height = rows
        return is_new

    def say(self, *lines: Content) -> None:
        said = Content("\n").join(part for part in lines if part)
        if not said.is_same(self._said):
            # Laying the screen out again is most of a repaint, so only another height asks for it.
            width = max(1, self.size.width - 2)
            taller = max(len(text.wrap(width)) for text in (said, self._said)) > 2
            self._said = said
            self._caption.update(said, layout=taller)
