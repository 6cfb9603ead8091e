"""The app. It holds the player's preferences and switches screens, and that is all."""

import asyncio
import logging
import sys
from collections.abc import Callable, Coroutine, Sequence
from typing import Any

from textual.app import App
from textual.binding import Binding
from textual.filter import LineFilter
from textual.screen import Screen

from pan_lan.store.profile import Profile
from pan_lan.ui.ascii import terminal_is_ascii
from pan_lan.ui.key_guard import KeyGuard
from pan_lan.ui.language import explain
from pan_lan.ui.look import THEMES, AsciiOnly
from pan_lan.ui.questions.preferences import Prefer


class PanLan(App[None]):
    TITLE = "Pan, t'es mort !"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, profile: Profile, first_screen: Callable[[], Screen[None]]) -> None:
        self.profile = profile
        self.guard = KeyGuard()
        self._first_screen = first_screen
        self._ascii_filter = AsciiOnly()
        self._errands: set[asyncio.Task[None]] = set()
        super().__init__()
        for theme in THEMES.values():
            self.register_theme(theme)
        self._dress()

    @property
    def is_ascii(self) -> bool:
        return self.profile.preferences.ascii_only or terminal_is_ascii()

    async def show(self) -> None:
        try:
            await self.run_async()
        finally:
            for errand in self._errands:
                errand.cancel()
            await asyncio.gather(*self._errands, return_exceptions=True)
        if self.return_code:
            sys.exit(self.return_code)

    def run_errand(self, errand: Coroutine[Any, Any, None]) -> None:
        """Like a worker, but waited for at exit: a table still has goodbyes to say then."""
        task = asyncio.create_task(errand)
        self._errands.add(task)
        task.add_done_callback(self._errand_ended)

    def prefer(self, change: Prefer) -> None:
        change.apply(self.profile)
        self._dress()
        self.refresh_css(animate=False)
        self.report_notices()

    def report_notices(self) -> None:
        while self.profile.notices:
            notice = explain(self.profile.notices.pop(0))
            self.notify(notice, severity="warning", timeout=15, markup=False)

    def on_mount(self) -> None:
        self.push_screen(self._first_screen(), lambda _: self.exit())
        self.report_notices()

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, self._ascii_filter] if self.is_ascii else filters

    def _dress(self) -> None:
        preferences = self.profile.preferences
        self.theme = THEMES[preferences.theme].name
        if preferences.reduced_motion:
            self.animation_level = "none"

    def _errand_ended(self, task: asyncio.Task[None]) -> None:
        self._errands.discard(task)
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            self._handle_exception(error)

    def _handle_exception(self, error: Exception) -> None:
        logging.getLogger(__name__).error("The screen crashed", exc_info=error)
        super()._handle_exception(error)
