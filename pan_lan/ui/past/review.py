"""The review of a game: the chart, the turning point, luck and skill."""

from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from pan_lan.bots.review import review
from pan_lan.engine.record import Record
from pan_lan.ui.drawing.blocks import line
from pan_lan.ui.drawing.chart import chart
from pan_lan.ui.language import _
from pan_lan.ui.questions.question import Option, Question
from pan_lan.ui.widgets.page import Page
from pan_lan.ui.words.verdicts import findings


class ReviewScreen(Page):
    def __init__(self, record: Record) -> None:
        self._text = Static(id="review")
        self._scroller = VerticalScroll(self._text, id="scroller")
        super().__init__(self._scroller)
        self.review = review(record)
        self._record = record

    def redraw(self) -> None:
        names, (width, height) = self._record.players, self.size
        rows_each = max(1, min(4, (height - 4) // 2 // len(names)))
        rows = [line(_("Chance to win, move by move"), "bold $text-accent")]
        rows += chart(self.review, names, width - 3, rows_each)
        for title, text in findings(self._record, self.review):
            rows += [line(title, "bold $text-accent"), line(text + "\n")]
        self._text.update(Content("\n").join(rows))
        self.entitle(_("Review"))
        bar = [Option(_("Up"), -1, key="↑"), Option(_("Down"), 1, key="↓")]
        self.ask(Question(), [*bar, Option(_("Close"), "close", key="q")], rows=0)

    def press(self, key: str, character: str) -> None:
        as_letter = {"up": "↑", "down": "↓", "enter": "q"}.get(key)
        super().press("" if as_letter else key, as_letter or character)

    def act(self, action: object) -> None:
        if isinstance(action, int):
            self._scroller.scroll_relative(y=4 * action, animate=False)
        else:
            self.dismiss()
