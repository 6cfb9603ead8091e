"""An evening in plain mode."""

import asyncio
import sys

from pan_lan.client.scene import Scene, Told
from pan_lan.engine.moves import Move
from pan_lan.net.tasks import alongside, in_background
from pan_lan.net.visit import Visit
from pan_lan.protocol.letters import Request, Say
from pan_lan.protocol.refusals import refusal
from pan_lan.store.profile import Profile
from pan_lan.ui.language import _, explain, speak
from pan_lan.ui.plain import telling
from pan_lan.ui.plain.console import Console, read_line
from pan_lan.ui.questions import table
from pan_lan.ui.questions.preferences import Prefer, preferences_option
from pan_lan.ui.questions.question import Option, Question
from pan_lan.ui.questions.table import Wish
from pan_lan.ui.words import evening, narration, terms
from pan_lan.ui.words.rules import rules_for


async def sit_at(visit: Visit, profile: Profile, solo: bool) -> None:
    seat = _PlainTable(visit, profile, solo)
    async with alongside(seat.follow()), alongside(seat.listen()):
        await seat.left.wait()


class _PlainTable:
    def __init__(self, visit: Visit, profile: Profile, solo: bool) -> None:
        self.left = asyncio.Event()
        self._visit = visit
        self._profile = profile
        self._solo = solo
        self._console = Console(profile.preferences.ascii_only)
        self._newsreel = evening.Newsreel()
        self._scene = visit.scene
        self._said: dict[str, object] = {}
        self._left_result: int | None = None
        self._in_menu = False
        self._wants_an_answer = asyncio.Event()

    async def follow(self) -> None:
        self._console.say(_keys())
        if invitation := self._visit.invitation and self._visit.invitation():
            self._console.say(f"{_('To join, type:')} pan-lan join {invitation.address}")
            if invitation.web:
                self._console.say(_("Phones open {url}").format(url=invitation.web))
        async for scene in self._visit.scenes():
            self._scene = scene
            self._tell(scene)
            if scene.room.over or scene.turned_away:
                self.left.set()
                return
            self._ask()

    async def listen(self) -> None:
        while not self.left.is_set():
            # Lines from a pipe are all there at once, and each is meant for the next question.
            if not sys.stdin.isatty():
                await self._wants_an_answer.wait()
            typed = await in_background(read_line)
            if typed is None:
                break
            if not sys.stdin.isatty():
                await self._wants_an_answer.wait()
            self._obey(typed.strip())
        if self._scene.wants_a_seat:
            self.left.set()

    def _tell(self, scene: Scene) -> None:
        game, say = scene.game, self._console.say
        self._once("people", telling.people_line(scene))
        if game:
            self._once("game", _("Game {number}.").format(number=game.number))
        for item in self._newsreel.catch_up(scene):
            if not isinstance(item, Told):
                say(f"<{item.name}> {evening.chat(item)}")
            elif game:
                say(*telling.event_lines(item, game.names))
        self._once("interruption", evening.interruption(scene))
        self._once("queue", evening.place_in_queue(scene) if scene.me in scene.room.queue else "")
        if scene.refusal and self._is_news("refusal", scene.refusal) and not scene.turned_away:
            say(explain(refusal(scene.refusal.reason)))
        if game and game.is_over and self._is_news("result", game.number):
            say(evening.verdict(scene), *telling.standings_lines(scene))
        elif game and not game.beat and self._is_news("turn", (game.number, game.board.decision)):
            mine = game.seat in game.board.to_move
            say(*telling.board_lines(game) if mine else [narration.waiting_for(game)])
            if mine and self._profile.preferences.bell:
                print(end="\a", flush=True)
        if scene.room.over:
            say(*evening.awards(scene.room), _("The evening is over. Thank you for playing!"))

    def _ask(self, again: bool = False) -> None:
        scene, preferences = self._scene, self._profile.preferences
        if self._in_menu:
            options = [*table.menu(scene, self._solo), preferences_option(preferences)]
            question = Question(_("Menu"), [*options, Option(_("Close"), Wish.MENU)], None, "menu")
        else:
            moment = table.moment_of(scene, self._left_result)
            question = table.table_question(scene, moment, self._solo and preferences.hints)
        self._console.ask(question, again)
        is_open = self._in_menu or question.first_highlight is not None
        (self._wants_an_answer.set if is_open else self._wants_an_answer.clear)()

    def _obey(self, typed: str) -> None:
        command, _space, words = typed.partition(" ")
        if command.lower() == "t" and words:
            self._visit.send(Say(words))
            return
        wishes = {"?": Wish.HELP, "m": Wish.MENU, "q": Wish.LEAVE, "t": Wish.CHAT}
        action, game = wishes.get(typed.lower()) or self._console.answer(typed), self._scene.game
        if isinstance(action, Wish):
            self._grant(action)
        elif isinstance(action, Prefer):
            self._profile.change(**{action.preference: action.value})
            speak(self._profile.preferences.language)
        elif isinstance(action, Move) and game and game.view:
            self._visit.choose(action, game.view)
            self._scene = self._visit.scene
        elif isinstance(action, Request):
            self._visit.send(action)
        if action not in (None, Wish.MENU) and not self._console.cursor.is_nested:
            self._in_menu = False
        self._ask(again=action in (Wish.HELP, Wish.REVIEW))

    def _grant(self, wish: Wish) -> None:
        game, checked = self._scene.game, self._scene.checked
        match wish:
            case Wish.HELP:
                sections = rules_for(game.board if game else None)[:-1]
                self._console.say(*(terms.labelled(*section) for section in sections), _keys())
            case Wish.CHAT:
                self._console.say(_keys())
            case Wish.MENU:
                self._in_menu = not self._in_menu
            case Wish.LOBBY:
                self._left_result = game.number if game else None
            case Wish.REVIEW if checked and checked.record:
                from pan_lan.ui.plain.records import print_review

                print_review(checked.record)
            case Wish.PLAY | Wish.SIT_OUT:
                self._visit.want_to_play(wish is Wish.PLAY)
            case Wish.LEAVE:
                self.left.set()

    def _once(self, subject: str, sentence: str) -> None:
        if self._is_news(subject, sentence):
            self._console.say(sentence)

    def _is_news(self, subject: str, state: object) -> bool:
        known, self._said[subject] = self._said.get(subject), state
        return known != state


def _keys() -> str:
    return _(
        "Type a number and Enter. Also: ? for the rules, t WORDS to chat, m for more, q to leave."
    )
