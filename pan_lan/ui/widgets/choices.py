"""The options of a question, to choose among by arrows, Enter, a letter or the mouse."""

from textual import events
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.widget import Widget

from pan_lan.ui.drawing.blocks import Flow
from pan_lan.ui.drawing.tiles import bar, tiles
from pan_lan.ui.questions.question import Cursor, Question


class Choices(Widget):
    ALLOW_SELECT = False

    class Tapped(Message):
        def __init__(self, choices: "Choices", index: int) -> None:
            super().__init__()
            self.choices = choices
            self.index = index

    def __init__(self, id: str, as_list: bool = False) -> None:
        super().__init__(id=id)
        self.cursor = Cursor()
        self.active = True
        self._as_list = as_list
        self._regions: list[Region] = []
        self._shown: object = None

    def ask(self, question: Question) -> bool:
        """Says whether the question is a new one."""
        is_new = self.cursor.ask(question)
        self.repaint()
        return is_new

    def repaint(self) -> None:
        looks = [(o.title, o.details, o.key, o.available) for o in self.cursor.question.options]
        if (shown := (looks, self._highlighted)) != self._shown:
            self._shown = shown
            self.refresh()

    def rows_wanted(self, width: int, most: int) -> int:
        return len(self._lay_out(width, most).rows)

    def render(self) -> Content:
        rows, self._regions = self._lay_out(*self.content_size)
        return Content("\n").join(rows)

    @property
    def is_one_row(self) -> bool:
        return all(region.y == 0 and region.area for region in self._regions)

    def place_of(self, index: int) -> Region:
        return self._regions[index]

    def on_click(self, event: events.Click) -> None:
        for index, region in enumerate(self._regions):
            if region.contains(event.x, event.y):
                self.post_message(self.Tapped(self, index))

    def on_mouse_scroll_down(self) -> None:
        self.cursor.move(1)
        self.repaint()

    def on_mouse_scroll_up(self) -> None:
        self.cursor.move(-1)
        self.repaint()

    @property
    def _highlighted(self) -> int | None:
        return self.cursor.index if self.active else None

    def _lay_out(self, width: int, height: int) -> Flow:
        options = self.cursor.question.options
        return tiles(options, self._highlighted, width, height, self._as_list)


class Bar(Choices):
    """The bottom line: what can be done at any time."""

    def __init__(self) -> None:
        super().__init__("bar")
        self.active = False

    def _lay_out(self, width: int, height: int) -> Flow:
        return bar(self.cursor.question.options, self._highlighted, width)
