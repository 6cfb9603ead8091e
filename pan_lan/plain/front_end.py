"""Reading each page out, and reporting what each typed line picks."""

import asyncio
import sys
from collections.abc import Hashable, Iterable

from pan_lan.plain.console import Console
from pan_lan.plain.keyboard import read_line
from pan_lan.presentation.language import _
from pan_lan.presentation.page import Asked, Page, TextBox
from pan_lan.presentation.viewer import Presentation, Viewer
from pan_lan.runtime.console.terminal import is_a_terminal
from pan_lan.runtime.tasks import alongside, in_background

# The one key that words may follow. A sentence that starts with "a" or "q" is no shortcut.
_CHAT = "t"
_HURRY = "h"


async def show(viewer: Viewer) -> None:
    """Returns once the viewer has left."""
    await _Plain(viewer).run()


class _Plain:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._console = Console(viewer.profile)
        self._shown: list[tuple[Presentation, Page]] = []
        self._has_told_the_keys = self._input_ended = False
        self._owed: Hashable = None
        self._missed_a_move = False

    async def run(self) -> None:
        self._viewer.has_been_drawn.set()
        self._read_out()
        if not self._shown:
            return
        async with alongside(self._listen()):
            async for _change in self._viewer.changes():
                self._read_out()
                if not self._shown:
                    return

    async def _listen(self) -> None:
        while (line := await in_background(read_line)) is not None:
            typed = line.strip()
            if not is_a_terminal(sys.stdin):
                await self._until_wanted(typed)
            elif not self._viewer.guard.lets_through(typed or "enter") and not typed:
                continue
            self._obey(typed)
            self._read_out()
        self._input_ended = True
        self._viewer.redraw()
        await asyncio.Future()

    async def _until_wanted(self, typed: str) -> None:
        """Lines from a pipe are all there at once, and each answer is for the next question."""
        async for _change in self._viewer.changes():
            self._read_out()
            asked = self._shown[-1][1].asked if self._shown else Asked()
            can_answer = bool(typed) or asked.highlighted is not None
            if self._shortcut(typed) or (can_answer and any(b.available for b in asked.buttons)):
                return

    def _read_out(self) -> None:
        viewer, console, stack = self._viewer, self._console, None
        if _has_a_secret(self._shown) and not _has_a_secret((p, p.page()) for p in viewer.stack):
            console.scroll_out_of_sight()
        # Reading a page out may close it, and bring another to the front.
        while stack != (stack := viewer.stack):
            for presentation in stack:
                console.say(*presentation.read_out())
            if self._input_ended and viewer.stack:
                viewer.stack[-1].run_out_of_input()
        if stack[-1:] != [presentation for presentation, _page in self._shown[-1:]]:
            console.forget_the_listing()
        self._shown = [(presentation, presentation.page()) for presentation in stack]
        for notice in viewer.take_notices():
            console.tell(notice)
        if self._shown:
            self._mind_the_move()
            if not self._has_told_the_keys and self._shortcut(_CHAT):
                self._tell_the_keys()
            console.ask(self._shown[-1][1])

    def _mind_the_move(self) -> None:
        owed = next(filter(None, (page.asked.decision for _, page in self._shown)), None)
        if self._owed not in (None, owed) and is_a_terminal(sys.stdin):
            self._missed_a_move = True
        self._owed = owed

    def _tell_the_keys(self) -> None:
        self._has_told_the_keys = True
        self._console.say(
            _(
                "Type a number and Enter. Also: ? for the rules, t WORDS to chat, m for more, q to "
                "leave."
            )
        )
        if self._shortcut(_HURRY):
            self._console.say(_("Type h to hurry."))

    def _obey(self, typed: str) -> None:
        if not self._shown:
            return
        (presentation, page), missed = self._shown[-1], self._missed_a_move
        self._missed_a_move = False
        self._viewer.stir()
        if isinstance(page.body, TextBox):
            _submit(presentation, typed)
        elif owner := self._shortcut(typed):
            self._use_shortcut(owner, typed)
        elif page.asked.search and typed and not typed.rstrip(".").isdecimal():
            presentation.write(typed)
            self._console.forget_the_listing()
        elif missed and page.asked.decision:
            # It may have been typed for the question that went by, so it answers no other.
            self._console.say(_("The game moved on while you were typing. Choose again."))
            self._console.forget_the_listing()
        elif (place := self._place(typed, page.asked)) is not None:
            self._owed = None
            self._viewer.guard.lets_through("enter")
            presentation.pick(place)
            if self._viewer.stack[-1:] != [presentation]:
                self._console.forget_the_listing()

    def _shortcut(self, typed: str) -> Presentation | None:
        """The page that has this key, which may be behind a menu."""
        key = _CHAT if typed.lower().startswith(f"{_CHAT} ") else typed.lower()
        for presentation, page in reversed(self._shown):
            if page.shortcuts:
                has_it = any(button.key == key for button in (*page.shortcuts, *page.unlisted))
                return presentation if has_it else None
        return None

    def _use_shortcut(self, owner: Presentation, typed: str) -> None:
        viewer, (key, _space, words) = self._viewer, typed.partition(" ")
        for in_front in viewer.stack[viewer.stack.index(owner) + 1 :]:
            viewer.close(in_front)
        owner.press(key.lower())
        self._has_told_the_keys &= key != "?"
        self._console.forget_the_listing()
        for opened in viewer.stack[-1:]:
            if words and isinstance(opened.page().body, TextBox):
                _submit(opened, words)

    def _place(self, typed: str, asked: Asked) -> int | None:
        """The place that a line picks. A line that picks nothing is told why."""
        number, buttons, place = typed.rstrip("."), asked.buttons, asked.highlighted
        if number:
            place = int(number) - 1 if number.isdecimal() and len(number) < 4 else None
        if not any(button.available for button in buttons):
            if self._shortcut("?"):
                self._console.say(_("There is nothing to choose yet. Type ? for help."))
            else:
                self._console.say(_("There is nothing to choose here."))
        elif place is None or not 0 <= place < len(buttons):
            advice = _("Type a number from 1 to {last}, or ? for help.")
            self._console.say(advice.format(last=len(buttons)))
        elif not buttons[place].available:
            self._console.say(_("That is not possible now. Choose another."))
        else:
            return place
        return None


def _has_a_secret(pages: Iterable[tuple[Presentation, Page]]) -> bool:
    return any(page.asked.is_secret for _presentation, page in pages)


def _submit(prompt: Presentation, text: str) -> None:
    prompt.write(text)
    prompt.pick(0)
