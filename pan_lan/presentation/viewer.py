"""One person in front of a front end: their language, their preferences, and their open pages."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager
from typing import Any, Final, Protocol

from pan_lan.presentation.choices import Prefer
from pan_lan.presentation.key_guard import KeyGuard
from pan_lan.presentation.language import Voice, explain
from pan_lan.presentation.page import Bell, Notice, Page
from pan_lan.presentation.report import Report
from pan_lan.runtime.tasks import task_group
from pan_lan.store.profile import Profile

MOST_NOTICES: Final = 20


class Presentation(Protocol):
    """A page that is open. A place or a key means what it did on the latest `page()`."""

    def page(self) -> Page: ...

    def read_out(self) -> list[str]:
        """What is new since the last call, as lines, for a front end that draws no body."""

    def highlight(self, place: int) -> None: ...

    def pick(self, place: int) -> None: ...

    def press(self, key: str) -> None:
        """Use a shortcut."""

    def write(self, text: str) -> None:
        """Say what a `TextBox`, or a `Search`, now holds."""

    def escape(self) -> None: ...

    def stir(self) -> None:
        """A key was pressed, whichever it was."""

    def run_out_of_input(self) -> None:
        """Nothing more will ever be picked."""

    async def run(self) -> None:
        """What goes on for as long as it is open."""


class Viewer:
    def __init__(
        self, profile: Profile, voice: Voice, reads_lines: bool = False, is_script: bool = False
    ) -> None:
        self.profile = profile
        self.voice = voice
        self.reads_lines = reads_lines
        """Nothing that was said can be redrawn, and each answer is a typed line."""
        self.is_script = is_script
        """The lines come from no terminal, so nobody is there to cancel a wait."""
        self.results_page: Callable[[Report], str] | None = None
        """Draws the page that "Save the results" writes. A browser's viewer writes no files."""
        self.guard = KeyGuard()
        self.has_been_drawn = asyncio.Event()
        self._open: dict[Presentation, asyncio.Task[None]] = {}
        self._notices: deque[Notice | Bell] = deque(maxlen=MOST_NOTICES)
        self._changed = asyncio.Event()
        self._tasks: asyncio.TaskGroup | None = None

    @property
    def stack(self) -> list[Presentation]:
        """What is open, the one in front last. Once it is empty the viewer has left."""
        return list(self._open)

    @asynccontextmanager
    async def looking_at(self, first: Presentation) -> AsyncIterator[None]:
        """The block ends only when every page's work has: a guest has goodbyes to say."""
        with self.voice.speaking():
            async with task_group() as self._tasks:
                self.open(first)
                yield
                self.leave()

    async def changes(self) -> AsyncIterator[None]:
        """At once, and then whenever there is something to draw. A slow reader skips some."""
        while True:
            changed = self._changed
            yield
            await changed.wait()

    def take_notices(self) -> Iterator[Notice | Bell]:
        while self.profile.notices:
            with self.voice.speaking():
                self._notices.append(Notice(explain(self.profile.notices.pop(0)), "lasting"))
        while self._notices:
            yield self._notices.popleft()

    def open(self, presentation: Presentation) -> None:
        self._open[presentation] = self.start(presentation.run())
        self.redraw()

    def close(self, presentation: Presentation) -> None:
        """Whatever is in front of it closes too."""
        while presentation in self._open:
            self._open.popitem()[1].cancel()
        self.redraw()

    def stir(self) -> None:
        for presentation in self.stack:
            presentation.stir()

    def leave(self) -> None:
        for first in self.stack[:1]:
            self.close(first)

    async def keep_open(self, presentation: Presentation) -> None:
        """Open a page and wait until it is closed. If the wait is cut short, it closes."""
        self.open(presentation)
        try:
            while presentation in self._open:
                await self._changed.wait()
        finally:
            self.close(presentation)

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        assert self._tasks, "pages open only within `looking_at`"
        with self.voice.speaking():
            return self._tasks.create_task(work)

    def notify(self, notice: Notice | Bell) -> None:
        self._notices.append(notice)
        self.redraw()

    def prefer(self, change: Prefer) -> None:
        self.profile.change(**{change.preference: change.value})
        if change.preference == "language":
            self.voice.switch_to(self.profile.preferences.language)
        self.redraw()

    def redraw(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()
