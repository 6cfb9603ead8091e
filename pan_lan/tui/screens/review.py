"""The review of a game: the chart, the turning point, luck and skill."""

from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from pan_lan.presentation.displays.review import ReviewDisplay
from pan_lan.presentation.language import _
from pan_lan.presentation.page import Button, Page
from pan_lan.presentation.viewer import Presentation, Viewer
from pan_lan.tui.drawing.blocks import line
from pan_lan.tui.drawing.chart import chart
from pan_lan.tui.screens.page import PageScreen

_ROWS_A_KEY = {"↑": -4, "↓": 4}


class ReviewScreen(PageScreen):
    BINDINGS = [
        Binding("up", "scroll_rows(-4)", "Scroll up", priority=True),
        Binding("down", "scroll_rows(4)", "Scroll down", priority=True),
        Binding("pageup", "scroll_rows(-12)", "Scroll up a long way", priority=True),
        Binding("pagedown", "scroll_rows(12)", "Scroll down a long way", priority=True),
    ]

    def __init__(self, viewer: Viewer, presentation: Presentation) -> None:
        self._text = Static(id="review")
        self._scroller = VerticalScroll(self._text, id="scroller")
        super().__init__(viewer, presentation, self._scroller)

    def draw(self, page: Page) -> None:
        super().draw(page)
        if isinstance(review := page.body, ReviewDisplay):
            width, height = self.size
            rows_each = max(1, min(4, (height - 4) // 2 // len(review.curves)))
            rows = [line(review.story.text + "\n", "bold")]
            rows += [line(review.title, "bold $text-accent"), *chart(review, width - 3, rows_each)]
            for title, text in review.findings:
                rows += [line(title, "bold $text-accent"), line(text + "\n")]
            self._text.update(Content("\n").join(rows))

    def rows_for_choices(self, page: Page) -> int:
        return 3 if page.asked.buttons else 0

    def shortcuts(self, page: Page) -> list[Button]:
        return [Button(_("Up"), key="↑"), Button(_("Down"), key="↓"), *page.shortcuts]

    def action_scroll_rows(self, rows: int) -> None:
        self._scroller.scroll_relative(y=rows, animate=False)

    def action_use_key(self, key: str) -> None:
        if key in _ROWS_A_KEY:
            self.action_scroll_rows(_ROWS_A_KEY[key])
        else:
            super().action_use_key(key)
