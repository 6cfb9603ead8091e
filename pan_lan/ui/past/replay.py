"""Stepping forward and back through a record."""

from pan_lan.engine.record import Record
from pan_lan.ui.drawing.blocks import line
from pan_lan.ui.language import _
from pan_lan.ui.past.moments import moments
from pan_lan.ui.past.review import ReviewScreen
from pan_lan.ui.questions.question import Option, Question
from pan_lan.ui.widgets.page import Page
from pan_lan.ui.widgets.tabletop import Tabletop, commentary
from pan_lan.ui.words import narration


class ReplayScreen(Page):
    def __init__(self, record: Record) -> None:
        self._tabletop = Tabletop()
        super().__init__(self._tabletop)
        self.position = 0
        self._record = record
        self._moments = list(moments(record))

    def redraw(self) -> None:
        game, last = self._moments[self.position], len(self._moments) - 1
        options = [
            Option(_("Start"), -last, key="<"),
            Option(_("Previous"), -1, key="←"),
            Option(_("Next"), 1, key="→"),
            Option(_("End"), last, key=">"),
        ]
        bar = [Option(_("Review"), "review", key="v"), Option(_("Close"), "close", key="q")]
        self.ask(Question("", options, 2), bar, rows=3)
        self.entitle(_("Replay"), f"{self.position}/{last}")
        self._tabletop.show_game(game)
        feed = [line(narration.tell(told, game.names), "$muted") for told in game.log]
        self._tabletop.show_feed(feed)
        self.say(commentary(game) if game.beat else line(_("The cards are dealt."), "bold"))

    def press(self, key: str, character: str) -> None:
        as_letter = {"left": "←", "right": "→", "home": "<", "end": ">"}.get(key)
        if as_letter and not self.bar.active:
            key, character = "", as_letter
        super().press(key, character)

    def act(self, action: object) -> None:
        if isinstance(action, int):
            self.position = max(0, min(self.position + action, len(self._moments) - 1))
        elif action == "review":
            self.app.push_screen(ReviewScreen(self._record))
        else:
            self.dismiss()
