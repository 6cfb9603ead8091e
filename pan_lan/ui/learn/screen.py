"""The guided game on screen."""

from pan_lan.ui.drawing.blocks import line
from pan_lan.ui.language import _
from pan_lan.ui.learn.lesson import GO_ON, Lesson
from pan_lan.ui.questions.question import Option, Question
from pan_lan.ui.widgets.dialogs import Rules
from pan_lan.ui.widgets.page import Page
from pan_lan.ui.widgets.tabletop import Tabletop, commentary
from pan_lan.ui.words import narration


class LearnScreen(Page):
    def __init__(self, lesson: Lesson, tempo: float = 1) -> None:
        self._tabletop = Tabletop()
        super().__init__(self._tabletop)
        self._slides = lesson.slides()
        self._tempo = tempo
        self.slide = next(self._slides)

    def redraw(self) -> None:
        game, coach, question = self.slide
        bar = [Option(_("Rules"), "rules", key="?"), Option(_("Leave"), "leave", key="q")]
        self.ask(question or Question(), bar)
        self.entitle(_("Learn to play"))
        self._tabletop.show_game(game, motion=not self.pan_lan.profile.preferences.reduced_motion)
        feed = [line(narration.tell(told, game.names), "$muted") for told in game.log]
        self._tabletop.show_feed(feed)
        self.say(commentary(game) if game.beat else line(""), line(coach, "bold $text-accent"))

    def act(self, action: object) -> None:
        if action == GO_ON:
            self.guard.arm()
            self._advance()
        elif action == "rules":
            self.app.push_screen(Rules(self.slide.game.board))
        else:
            self.dismiss()

    def _advance(self) -> None:
        slide = next(self._slides, None)
        if slide is None:
            self.dismiss()
            return
        self.slide = slide
        self.redraw()
        if slide.question is None and slide.game.beat:
            self.set_timer(max(0.001, slide.game.beat.seconds * self._tempo), self._advance)
