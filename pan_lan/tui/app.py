"""The app. It keeps one screen for each page that the viewer has open, and that is all."""

import logging
import sys
from collections.abc import Sequence
from io import StringIO
from typing import assert_never

from rich.console import Console
from textual import constants, events
from textual.app import App
from textual.binding import Binding
from textual.driver import Driver
from textual.filter import LineFilter
from textual.theme import Theme

from pan_lan.presentation.ascii import terminal_is_ascii
from pan_lan.presentation.page import Bell, Notice, TextBox, Welcome
from pan_lan.presentation.viewer import Presentation, Viewer
from pan_lan.runtime.console.terminal import HAS_RAW_MODE
from pan_lan.runtime.loading import load
from pan_lan.tui.look import THEMES, AsciiOnly
from pan_lan.tui.screens.asking import Asking
from pan_lan.tui.screens.home import HomeScreen
from pan_lan.tui.terminal.driver import TerminalDriver
from pan_lan.tui.terminal.signs import HungUp, Smudged
from pan_lan.tui.terminal.usual_keys import with_the_usual_keys

_log = logging.getLogger(__name__)


class PanLan(App[None]):
    TITLE = "Pan, t'es mort !"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self._ascii_filter = AsciiOnly()
        self._dressed_for: object = None
        self._is_redraw_due = False
        super().__init__()
        # Textual would print a traceback here, with every local variable: cards and keys.
        self.error_console = Console(file=StringIO())
        for theme in THEMES.values():
            self.register_theme(theme)
        self._dress()

    def get_driver_class(self) -> type[Driver]:
        if HAS_RAW_MODE and constants.DRIVER is None:
            return TerminalDriver
        return with_the_usual_keys(super().get_driver_class())

    def get_theme(self, theme_name: str) -> Theme:
        """From the very start, since setting a theme parses every style a second time."""
        return THEMES[self.viewer.profile.preferences.theme]

    async def on_mount(self) -> None:
        await self.redraw()
        self.call_after_refresh(self.viewer.has_been_drawn.set)
        self.run_worker(self._follow_the_viewer())

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        screen = self.screen
        if isinstance(screen, Asking) and screen.search_with(event):
            await self.redraw()
            return
        if isinstance(event, events.Paste):
            await super().on_event(event)
            return
        takes_text = isinstance(screen, Asking) and isinstance(screen.page.body, TextBox)
        is_typing = event.is_printable and takes_text
        if self.viewer.guard.lets_through(event.key) or is_typing:
            self.viewer.stir()
            await super().on_event(event)
            # Keys come faster than redraws, and the next one is for the page that this one opened.
            await self.redraw()

    def on_hung_up(self, _message: HungUp) -> None:
        self.viewer.leave()

    def on_smudged(self, _message: Smudged) -> None:
        self.screen.refresh(layout=True)

    async def action_quit(self) -> None:
        self.viewer.leave()

    async def redraw(self) -> None:
        self._is_redraw_due = False
        if not self.is_running:
            return
        if not (stack := self.viewer.stack):
            self.exit()
            return
        self._dress()
        while (shown := [s.presentation for s in self._screens()]) != stack[: len(shown)]:
            self.pop_screen()
        for presentation in stack[len(shown) :]:
            await self.push_screen(self._screen_for(presentation))
        for screen in reversed(self._screens()):
            screen.redraw()
            if not screen.is_modal:
                break
        for notice in self.viewer.take_notices():
            self._give(notice)

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        is_ascii = self.viewer.profile.preferences.ascii_only or terminal_is_ascii()
        return [*filters, self._ascii_filter] if is_ascii else filters

    def bell(self) -> None:
        """Textual has no public hook for a crash, but it rings while it is handling one."""
        if crash := sys.exception():
            _log.error("The screen crashed", exc_info=crash)
        super().bell()

    async def _follow_the_viewer(self) -> None:
        async for _change in self.viewer.changes():
            # Through the app's own queue, so that no two redraws overlap.
            if not self._is_redraw_due:
                self._is_redraw_due = self.call_later(self.redraw)

    def _screen_for(self, presentation: Presentation) -> Asking:
        """The first frame does not wait for the other screens and their widgets to be imported."""
        is_home = isinstance(presentation.page().body, Welcome)
        make = HomeScreen if is_home else load("tui.screens.for_page:screen_for")
        return make(self.viewer, presentation)

    def _screens(self) -> list[Asking]:
        return [screen for screen in self.screen_stack if isinstance(screen, Asking)]

    def _dress(self) -> None:
        preferences = self.viewer.profile.preferences
        if self._dressed_for != (look := (preferences.theme, preferences.ascii_only)):
            if self._dressed_for:
                self.theme = THEMES[preferences.theme].name
                self.refresh_css(animate=False)
            self._dressed_for = look
        self.animation_level = "none" if preferences.reduced_motion else "full"

    def _give(self, notice: Notice | Bell) -> None:
        match notice:
            case Bell():
                self.bell()
            case Notice(text, kind):
                self.notify(
                    text,
                    severity="information" if kind == "news" else "warning",
                    timeout={"news": 3, "warning": 5, "lasting": 15}[kind],
                    markup=False,
                )
            case _:
                assert_never(notice)
