"""The first page: evenings nearby, and everything else there is to do."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, aclosing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Final, Protocol, assert_never

from pan_lan.presentation.choices import (
    Destination,
    HomeChoice,
    Join,
    Navigate,
    PastEvening,
    PastGame,
    PastLeague,
    Prefer,
    Resume,
)
from pan_lan.presentation.displays.cards import every_face
from pan_lan.presentation.language import _, explain
from pan_lan.presentation.page import Heading, TextBox, Welcome
from pan_lan.presentation.presenters.dialogs import Prompt, Rules
from pan_lan.presentation.presenters.naming import ask_for_my_name, saved_name
from pan_lan.presentation.presenters.presenter import Presenter
from pan_lan.presentation.questions import home, solo
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.presentation.text import Line
from pan_lan.presentation.viewer import Viewer
from pan_lan.protocol.text import LONGEST_NAME, clean_name
from pan_lan.runtime.loading import load
from pan_lan.runtime.problem import Problem
from pan_lan.runtime.tasks import in_background
from pan_lan.store.profile import player_name

if TYPE_CHECKING:
    from pan_lan.net.discovery.nearby import Nearby
    from pan_lan.presentation.presenters.home_destinations import HomeDestinations
    from pan_lan.presentation.presenters.resuming import OnSilentSuccessor, Reopen
    from pan_lan.session.guest.entrance import Entrance
    from pan_lan.session.guest.visit import Visit
    from pan_lan.store.resuming import SavedEvening

LOOK_AGAIN_SECONDS: Final = 1.0
LONGEST_ADDRESS: Final = 300

Opening = AbstractAsyncContextManager["Visit"]


class Sessions(Protocol):
    """What the home page can start."""

    def solo(self, name: str) -> Opening: ...

    def together(self, names: Sequence[str], bots: int) -> Opening: ...

    def host(self, name: str, *, phones: bool = False) -> Opening: ...

    def resume(self, name: str, journal: Path, ask: "OnSilentSuccessor") -> Opening: ...

    def entrance(self, name: str, join: Join) -> "Entrance": ...

    def nearby(self) -> AsyncGenerator[list["Nearby"], None]: ...

    def unfinished(self) -> list["SavedEvening"]: ...

    def has_adjourned(self) -> bool:
        """Whether the last evening hosted from here was left without being ended."""


class HomePresenter(Presenter[HomeChoice]):
    shape = "list"

    def __init__(
        self, viewer: Viewer, load_sessions: Callable[[], Sessions], with_phones: bool
    ) -> None:
        """`load_sessions` imports the network, which is slow, so it waits for the first frame."""
        super().__init__(viewer)
        self._load_sessions = load_sessions
        self._with_phones = with_phones
        self._sessions: asyncio.Future[Sessions] = asyncio.Future()
        self._attending: asyncio.Task[None] | None = None
        self._nearby: list[Nearby] = []
        self._unfinished: list[SavedEvening] = []
        self._busy = ""
        """What is being waited for, in words."""
        self._news = self._news_read_out = ""
        self._trouble: Problem | None = None
        self._blind: Problem | None = None
        self._trouble_read_out: Problem | None = None

    async def run(self) -> None:
        try:
            await self.viewer.has_been_drawn.wait()
            self._sessions.set_result(sessions := await in_background(self._load_sessions))
            self._rest(sessions)
            await self._look_around(sessions)
            await asyncio.Future()
        finally:
            if self._attending:
                self._attending.cancel()

    @property
    def has_adjourned(self) -> bool:
        return self._sessions.done() and self._sessions.result().has_adjourned()

    @property
    def _name(self) -> str:
        return player_name(self.viewer.profile)

    @property
    def _destinations(self) -> "HomeDestinations":
        destinations: HomeDestinations = load(
            "presentation.presenters.home_destinations:HomeDestinations"
        )(self.viewer)
        return destinations

    def _heading(self) -> Heading:
        return Heading(corner=Line("pan-lan", "strong"))

    def _body(self) -> Welcome:
        return Welcome(every_face())

    def _caption(self, prompt: str) -> list[Line]:
        if self._trouble:
            return [Line(explain(self._trouble), "bad")]
        if self._news and not prompt:
            return [Line(self._news, "warning")]
        return [Line(prompt or self._status(), "muted")]

    def _status(self) -> str:
        if self._busy:
            return self._busy
        if self._blind:
            return explain(self._blind)
        if self._nearby:
            return _("There is a table nearby.")
        return _("Tables nearby will appear here.")

    def _question(self) -> Question[HomeChoice]:
        preferences, nearby = self.viewer.profile.preferences, home.nearby(self._nearby)
        places = home.destinations(self._unfinished, self._with_phones, preferences.recent)
        rivals = solo.choose_rivals(self.viewer.profile, Destination.SOLO)
        me = [rivals, *home.about_me(saved_name(self.viewer), preferences)]
        if not self.viewer.reads_lines:
            # The first evening to appear takes the highlight, so that Enter is all a guest needs.
            return Question("", [*nearby, *places, *me], default_leads=not nearby)
        # Numbers must not shift while one is being typed, so the list waits until it is whole.
        if self._busy or not self._sessions.done():
            return Question()
        leave: Option[HomeChoice] = Option(_("Quit"), Navigate.CLOSE)
        options = [*places, home.any_nearby(nearby, self._status()), *me, leave]
        return Question("Pan, t'es mort !", options)

    def _shortcuts(self) -> list[Option[HomeChoice]]:
        rules = Option(_("Rules"), Destination.RULES, key="?")
        return [rules, Option(_("Quit"), Navigate.CLOSE, key="q")]

    def _new_lines(self) -> Iterator[str]:
        if self._trouble and self._trouble is not self._trouble_read_out:
            self._trouble_read_out = self._trouble
            yield explain(self._trouble)
        if self._news != self._news_read_out:
            self._news_read_out = self._news
            yield self._news

    def _escape(self) -> None:
        self._trouble, self._news = None, ""

    def _carry_out(self, choice: HomeChoice) -> None:
        viewer, name = self.viewer, self._name
        self._escape()
        if _needs_a_name(choice) and not (saved_name(viewer) or viewer.is_script):
            ask_for_my_name(viewer, then=partial(self._carry_out, choice))
            return
        match choice:
            case Destination.TOGETHER:
                self._go(partial(self._play_together, name))
            case Join():
                self._go(lambda sessions: self._join(sessions.entrance(name, choice)))
            case Destination.SOLO:
                self._go(lambda sessions: self._sit_down(sessions.solo(name), solo=True))
            case Destination.HOST:
                self._go(lambda sessions: self._sit_down(sessions.host(name)))
            case Destination.HOST_WITH_PHONES:
                self._go(lambda sessions: self._sit_down(sessions.host(name, phones=True)))
            case Resume(journal):
                self._go(lambda sessions: self._resume(journal, partial(sessions.resume, name)))
            case Destination.TYPE_ADDRESS:
                prompt, box = _("The address on the host's screen"), TextBox("", LONGEST_ADDRESS)
                viewer.open(Prompt(viewer, prompt, box, lambda typed: self._carry_out(Join(typed))))
            case Destination.RENAME:
                box = TextBox(saved_name(viewer), LONGEST_NAME)
                viewer.open(Prompt(viewer, _("Your name"), box, self._rename))
            case Destination.LEARN:
                self._destinations.learn(name)
            case Destination.RULES:
                viewer.open(Rules(viewer, None))
            case PastGame() | PastEvening() | PastLeague():
                self._trouble = self._destinations.look_back(choice)
            case _:
                assert_never(choice)

    def _rename(self, typed: str) -> None:
        if name := clean_name(typed):
            self.viewer.prefer(Prefer("name", name))

    def _go(self, outing: Callable[[Sessions], Awaitable[None]]) -> None:
        if not self._busy:
            self._busy = _("Connecting…")
            self._attending = self.viewer.start(self._attend(outing))

    async def _attend(self, outing: Callable[[Sessions], Awaitable[None]]) -> None:
        sessions = await asyncio.shield(self._sessions)
        try:
            await outing(sessions)
        except Problem as problem:
            self._trouble = problem
        self._busy = ""
        self._rest(sessions)

    async def _sit_down(self, opening: Opening, solo: bool = False) -> None:
        async with opening as visit:
            self._busy, self._unfinished = _("Leaving the table…"), []
            await self._destinations.sit_down(visit, solo)
        if not solo:
            self._say_if_adjourned()

    async def _play_together(self, name: str, sessions: Sessions) -> None:
        self._trouble = await self._destinations.play_together(name, sessions.together)

    async def _resume(self, journal: Path, reopen: "Reopen") -> None:
        self._trouble = await self._destinations.resume(journal, reopen)
        self._say_if_adjourned()

    def _say_if_adjourned(self) -> None:
        if self.has_adjourned:
            self._news = _("The evening is adjourned. The others cannot play until you resume it.")

    async def _join(self, entrance: "Entrance") -> None:
        self._trouble = await self._destinations.join(entrance)

    def _rest(self, sessions: Sessions) -> None:
        self._unfinished = sessions.unfinished()
        self.viewer.redraw()

    async def _look_around(self, sessions: Sessions) -> None:
        while True:
            try:
                async with aclosing(sessions.nearby()) as sightings:
                    async for self._nearby in sightings:
                        self.viewer.redraw()
                return
            except Problem as problem:
                # People often start the game first, and join the Wi-Fi after.
                self._nearby, self._blind = [], problem
                self.viewer.redraw()
                await asyncio.sleep(LOOK_AGAIN_SECONDS)
                # A look that works says nothing until there is a table, so the news is its silence.
                self._blind = None
                asyncio.get_running_loop().call_later(LOOK_AGAIN_SECONDS / 2, self.viewer.redraw)


def _needs_a_name(choice: HomeChoice) -> bool:
    plays_here = choice in (Destination.SOLO, Destination.TOGETHER, Destination.LEARN)
    hosts = choice in (Destination.HOST, Destination.HOST_WITH_PHONES)
    return plays_here or hosts or isinstance(choice, Join)
