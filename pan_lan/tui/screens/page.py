"""The frame of a full screen: title, body, caption, choices and the bottom line."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from pan_lan.presentation.page import Button, Heading, Page
from pan_lan.presentation.text import Line
from pan_lan.presentation.viewer import Presentation, Viewer
from pan_lan.tui.drawing.blocks import Block, line, padded, toned
from pan_lan.tui.drawing.sizes import NARROW, WIDE
from pan_lan.tui.screens.asking import Asking
from pan_lan.tui.widgets.bar import Bar, Shortcut
from pan_lan.tui.widgets.picture import Picture


class PageScreen(Asking):
    BINDINGS = [
        Binding("tab", "app.focus_next", "Go to the next part", priority=True),
        Binding("shift+tab", "app.focus_previous", "Go to the part before", priority=True),
    ]

    def __init__(self, viewer: Viewer, presentation: Presentation, body: Widget) -> None:
        super().__init__(viewer, presentation)
        self.bar = Bar()
        self._body = body
        self._heading = Picture("title")
        self._caption = Static(id="caption", markup=False)
        self._said = Content("")

    def compose(self) -> ComposeResult:
        yield self._heading
        yield Vertical(self._body, id="body")
        yield self._caption
        yield self.choices
        yield self.bar

    def draw(self, page: Page) -> None:
        width = self.size.width
        self._heading.draw(lambda width, height: _heading(page.heading, width))
        self._say([*page.caption, *self.search_line])
        self.choices.show(page.asked, width, self.rows_for_choices(page))
        self.bar.show([b for b in self.shortcuts(page) if width >= NARROW or not b.minor], width)

    def rows_for_choices(self, page: Page) -> int:
        raise NotImplementedError

    def shortcuts(self, page: Page) -> Sequence[Button]:
        return page.shortcuts

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_along_the_bar = self.bar.has_focus_within and parameters in (("←",), ("→",))
        return not is_along_the_bar and super().check_action(action, parameters)

    def action_move_down(self) -> None:
        asked = self.page.asked
        if self.choices.is_one_row or asked.highlighted == len(asked.buttons) - 1:
            self.bar.take_focus()
        else:
            self.action_move(1)

    def action_leave_the_bar(self) -> None:
        self.focus_first()

    def on_shortcut_tapped(self, message: Shortcut.Tapped) -> None:
        if self.viewer.guard.lets_through("tap on the bar"):
            self.action_use_key(message.key)

    def _say(self, lines: Sequence[Line]) -> None:
        said = Content("\n").join(map(toned, lines))
        if not said.is_same(self._said):
            # Laying the screen out again is most of a repaint, so only another height asks for it.
            width = max(1, self.size.width - 2)
            taller = max(len(text.wrap(width)) for text in (said, self._said)) > 2
            self._said = said
            self._caption.update(said, layout=taller)


def _heading(heading: Heading, width: int) -> Block:
    name = line(" Pan, t'es mort !  " if width >= NARROW else " ", "bold $text-accent")
    corner = heading.corner
    right = toned(corner._replace(text=f" {corner.text} ")) if corner.text else line("")
    title = (
        f"{heading.title} · {heading.aside}" if heading.aside and width >= WIDE else heading.title
    )
    return [
        name + line(padded(title, max(1, width - name.cell_length - right.cell_length))) + right
    ]
