"""A laptop's terminal: the full screen, or plain mode."""

import asyncio
from contextvars import copy_context

from pan_lan.plain.console import Console
from pan_lan.presentation.language import current_voice
from pan_lan.presentation.page import Box, Notice
from tests.simulator.processes import running
from tests.simulator.sights import Device


class Terminal(Device):
    def print(self, line):
        self.show(lines=(line,))

    def close(self):
        self.show(pages=())


class FullScreen(Terminal):
    """It asks for pages and reports keys as the Textual app does. `drawing.py` draws them."""

    flags = ()

    def __init__(self, language):
        super().__init__(language)
        self._viewer = self._context = None

    async def follow(self, viewer):
        self._viewer, self._context = viewer, copy_context()
        viewer.has_been_drawn.set()
        async for _change in viewer.changes():
            if not viewer.stack or running.get().was_killed:
                return
            pages = []
            for presentation in reversed(viewer.stack):
                pages.insert(0, presentation.page())
                if not isinstance(pages[0].body, Box):
                    break
            notices = tuple(each for each in viewer.take_notices() if isinstance(each, Notice))
            self.show(notices, pages=tuple(pages), language=viewer.voice.language)

    def pick(self, place):
        self._use_a_key(lambda in_front: in_front.pick(place))

    def press(self, key):
        self._use_a_key(lambda in_front: in_front.press(key))

    def search(self, text):
        self._use_a_key(lambda in_front: in_front.write(text))

    def write(self, text):
        self.search(text)
        self.pick(0)

    def _use_a_key(self, effect):
        def handle():
            if running.get().was_killed:
                return
            self._viewer.stir()
            for in_front in self._viewer.stack[-1:]:
                effect(in_front)

        asyncio.get_running_loop().call_soon(handle, context=self._context)


class PlainMode(Terminal):
    """The real plain front end prints to it, and reads what is typed at it."""

    flags = ("--plain",)
    draws_pages = False

    def __init__(self, language):
        super().__init__(language)
        self.typed = asyncio.Queue()

    def pick(self, place):
        self.write(str(place + 1))

    def press(self, key):
        self.write(key)

    def write(self, text):
        self.typed.put_nowait(text)

    search = write


class ListingConsole(Console):
    """It also gives its terminal each page whose choices it lists, so that none is parsed."""

    def say(self, *lines):
        running.get().terminal.show(language=current_voice().language)
        super().say(*lines)

    def ask(self, page):
        super().ask(page)
        if not running.get().was_killed:
            running.get().terminal.show(pages=(page,))


async def show_on_the_full_screen(viewer):
    """In place of `pan_lan.tui.front_end.show`."""
    await running.get().terminal.follow(viewer)
    viewer.leave()


async def next_typed_line(_read_line):
    """In place of plain mode's thread that waits for the keyboard."""
    return await running.get().terminal.typed.get()
