"""What opens over a screen: a menu, a line to type, the rules."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, Static

from pan_lan.presentation.language import _
from pan_lan.presentation.page import Page, ReadingBox, TextBox
from pan_lan.presentation.text import Section
from pan_lan.presentation.viewer import Presentation, Viewer
from pan_lan.tui.drawing.blocks import line, toned
from pan_lan.tui.drawing.tiles import rows_wanted
from pan_lan.tui.screens.asking import Asking
from pan_lan.tui.widgets.line_input import LineInput

_WIDEST = 70


class Dialog(Asking, ModalScreen[None]):
    def __init__(self, viewer: Viewer, presentation: Presentation, above: Widget) -> None:
        super().__init__(viewer, presentation)
        self.box = Vertical(above, self.choices, id="dialog")

    def compose(self) -> ComposeResult:
        yield self.box

    @property
    def inner_width(self) -> int:
        return max(1, min(_WIDEST, self.size.width) - 4)

    def ask(self, page: Page, most_rows: int) -> None:
        width = self.inner_width
        self.choices.show(page.asked, width, rows_wanted(page.asked, width, max(1, most_rows)))


class MenuDialog(Dialog):
    def __init__(self, viewer: Viewer, presentation: Presentation) -> None:
        self._prompt = Static(markup=False)
        super().__init__(viewer, presentation, self._prompt)

    def draw(self, page: Page) -> None:
        said = [line(page.asked.prompt, "bold"), *map(toned, self.search_line)]
        self._prompt.update(Content("\n").join(said))
        self.ask(page, self.size.height - 3 - len(said))


class PromptDialog(Dialog):
    """The line keeps the focus, so its buttons are reached by the keys that it has no use for."""

    BINDINGS = [
        Binding("up", "move(-1)", "Highlight OK"),
        Binding("down", "move(1)", "Highlight Cancel"),
    ]

    def __init__(self, viewer: Viewer, presentation: Presentation, box: TextBox) -> None:
        self._line = LineInput(box)
        super().__init__(viewer, presentation, self._line)
        self.choices.keep_the_highlight()

    def draw(self, page: Page) -> None:
        self.box.border_title = Content(page.asked.prompt)
        self.ask(page, 3)

    def focus_first(self) -> None:
        self.set_focus(self._line)

    def on_input_changed(self, message: Input.Changed) -> None:
        self.presentation.write(message.value)

    def on_input_submitted(self) -> None:
        self.action_pick()


class ReadingDialog(Dialog):
    BINDINGS = [Binding("enter,space", "pick", "Close", priority=True)]

    def __init__(self, viewer: Viewer, presentation: Presentation) -> None:
        self._text = Static()
        self._scroller = VerticalScroll(self._text, id="page")
        super().__init__(viewer, presentation, self._scroller)
        self.choices.keep_the_highlight()

    def draw(self, page: Page) -> None:
        sections = [*page.body.sections, _keys()] if isinstance(page.body, ReadingBox) else []
        parts = (line(f"{title}\n", "bold $text-accent") + line(text) for title, text in sections)
        self._text.update(Content("\n\n").join(parts))
        self.box.border_title = Content(page.asked.prompt)
        rows = 3 if self.size.height >= 30 else 1
        self._scroller.styles.max_height = max(1, self.size.height - 2 - rows)
        self.ask(page, rows)

    def focus_first(self) -> None:
        self.set_focus(self._scroller)


def _keys() -> Section:
    return Section(
        _("The keys"),
        _(
            "Arrows and Enter do everything, and so does the mouse. The down arrow reaches the "
            "bottom line. Page Up scrolls back. To react at any time: a, o, b, f."
        ),
    )
