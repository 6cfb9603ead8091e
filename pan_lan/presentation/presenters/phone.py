"""A guest's pages where they differ in a browser, which has no keys and no files of its own."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Any, Final

from pan_lan.client.scene import Scene
from pan_lan.net.link import Unreachable
from pan_lan.presentation.choices import Answer, LocalAction, TableChoice
from pan_lan.presentation.displays.lobby import LobbyDisplay, Seated
from pan_lan.presentation.displays.standings import PodiumDisplay, ResultDisplay
from pan_lan.presentation.language import _
from pan_lan.presentation.page import Tabletop
from pan_lan.presentation.presenters.dialogs import Interruption
from pan_lan.presentation.presenters.joining import JoiningPresenter
from pan_lan.presentation.presenters.lesson import LessonPresenter
from pan_lan.presentation.presenters.review import ReviewPresenter
from pan_lan.presentation.presenters.table import TablePresenter
from pan_lan.presentation.questions.pastimes import standings
from pan_lan.presentation.questions.preferences import preferences_option
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.presentation.text import Line
from pan_lan.presentation.viewer import Presentation
from pan_lan.presentation.words import evening, fairness
from pan_lan.protocol.rounds import Rounds

RETRY_SECONDS: Final = 1.0


class PhoneJoiningPresenter(JoiningPresenter):
    """The address is the host's own. A guest can neither mend it nor make sense of its errors."""

    @property
    def is_unanswered(self) -> bool:
        return self._retry_policy.advice is not None

    async def _go(self) -> None:
        while True:
            try:
                return await super()._go()
            except Unreachable as why:
                self._retry_policy.note_failure(why)
                await asyncio.sleep(RETRY_SECONDS)

    def _status(self) -> list[Line]:
        if self.is_unanswered:
            return [Line(_("The host does not answer. Still trying: ask if the evening is over."))]
        return [Line(_("Joining the table…"))]

    def _shortcuts(self) -> list[Option[Answer[Any]]]:
        return []


class PhonePresenter(TablePresenter):
    def _body(self) -> Tabletop:
        body, verdict = super()._body(), fairness.verdict(self._scene)
        if isinstance(body, ResultDisplay | PodiumDisplay) and verdict in body.notes:
            whose = Line(_("For a phone, the host's computer makes that check."), "muted")
            return body._replace(notes=(*body.notes, whose)) if verdict.text else body
        if isinstance(body, LobbyDisplay) and (rounds := self._scene.room.rounds):
            return _with_everyone_seated(body, self._scene, rounds)
        return body

    def _question(self) -> Question[TableChoice]:
        question = super()._question()
        if self._moment == "podium" or not question.options:
            return question
        if self._scene.benched:
            return replace(question, prompt=_("You seem to be away, so you sit out."))
        if self._moment == "lobby":
            return replace(question, options=[*question.options, _learn()])
        return question

    def _shortcuts(self) -> list[Option[TableChoice]]:
        """A page has no room for the standings beside a game, so they are one tap away."""
        *first, menu, leave = super()._shortcuts()
        has_rounds = bool(self._scene.room.rounds) and self._moment != "podium"
        return [*first, *[standings()] * has_rounds, menu, leave]

    def _menu(self) -> Question[TableChoice]:
        menu = super()._menu()
        ours = preferences_option(self.viewer.profile.preferences, in_a_browser=True)
        others = [option for option in menu.options if option.title != ours.title]
        lesson = [] if self._is_playing else [_learn()]
        return replace(menu, options=[*others, *lesson, ours], default=None)

    @property
    def _is_playing(self) -> bool:
        game = self._scene.game
        return bool(game and not game.is_over and game.is_still_in)

    def _opened(self, *kinds: type) -> Presentation | None:
        return next((page for page in self.viewer.stack if isinstance(page, kinds)), None)

    def _catch_up(self) -> None:
        was_over = self._scene.room.over
        super()._catch_up()
        pastime = self._opened(LessonPresenter, ReviewPresenter)
        if pastime and self._scene.room.over and not was_over:
            # The page may stop with the evening, and could then never be turned to the podium.
            self.viewer.close(pastime)
        if (interruption := self._opened(Interruption)) and not self._is_playing:
            self.viewer.close(interruption)

    def _call_from_behind(self, in_front: Presentation) -> None:
        """A page that fills the screen hides the move, and its next tap must not make one."""
        viewer, pastime = self.viewer, self._opened(LessonPresenter, ReviewPresenter)
        if pastime is None:
            super()._call_from_behind(in_front)
        elif not isinstance(in_front, Interruption):
            if isinstance(pastime, LessonPresenter):
                news = _("Your real game has started, so the lesson stops here.")
            else:
                news = _("Your game has started. You can open the review again from the menu.")
            go_on = partial(viewer.close, pastime)
            viewer.open(Interruption(viewer, news, _("Go to my game"), go_on))


def _with_everyone_seated(lobby: LobbyDisplay, scene: Scene, rounds: Rounds) -> LobbyDisplay:
    """A page can scroll, so the players of several tables need not be a mere line of names."""
    people = filter(None, map(scene.room.person, rounds.up_next))
    seated = tuple(
        Seated(person.name, person.wins, evening.role(person, scene)) for person in people
    )
    return lobby._replace(seated=seated, others=lobby.others[bool(seated) :])


def _learn() -> Option[TableChoice]:
    return Option(_("Learn to play"), LocalAction.LEARN)
