"""What the pages on the way to a table share: a wait that can be cancelled, and questions."""

import asyncio
from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Final, TypeVar

from pan_lan.presentation.choices import Answer, Navigate
from pan_lan.presentation.displays.cards import every_face
from pan_lan.presentation.language import _
from pan_lan.presentation.page import Heading, TextBox, Welcome
from pan_lan.presentation.presenters.dialogs import Prompt
from pan_lan.presentation.presenters.naming import ask_for_my_name, saved_name
from pan_lan.presentation.presenters.presenter import Presenter
from pan_lan.presentation.presenters.table import TablePresenter
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.presentation.text import Line
from pan_lan.presentation.viewer import Presentation, Viewer
from pan_lan.protocol.refusals import refusal
from pan_lan.runtime.problem import Problem
from pan_lan.runtime.tasks import alongside

if TYPE_CHECKING:
    from pan_lan.session.guest.visit import Visit

TICK_SECONDS: Final = 1.0

T = TypeVar("T")
Inside = Callable[[Viewer, "Visit"], Presentation]


class JoinFlow(Presenter[Answer[Any]]):
    """It runs `_go`, and closes when that ends. Closing it cancels `_go`, wherever that is."""

    shape = "list"

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self.trouble: Problem | None = None
        """Why there was no table in the end, for whoever opened this page to tell."""
        self._asked: Question[Answer[Any]] | None = None
        self._answer: asyncio.Future[Any] | None = None
        self._is_asking_my_name = False
        self._has_gone_in = False
        self._ticks = 0
        self._read_out: set[str] = set()

    async def run(self) -> None:
        try:
            async with alongside(self._tick()):
                await self._go()
        except Problem as problem:
            self.trouble = problem
        self.close()

    def run_out_of_input(self) -> None:
        """A script may have no lines at all, and still be meant to watch."""
        if not self.viewer.is_script:
            self.close()

    @abstractmethod
    async def _go(self) -> None: ...

    @abstractmethod
    def _status(self) -> list[Line]:
        """What is being waited for. Each line is read out once."""

    async def _ask(self, question: Question[Answer[T]]) -> T:
        self._asked = replace(question, topic=object())
        self._answer = answer = asyncio.Future[T]()
        self.viewer.redraw()
        return await answer

    async def _ask_for_text(self, prompt: str, box: TextBox) -> str | None:
        typed: list[str] = []
        await self.viewer.keep_open(Prompt(self.viewer, prompt, box, typed.append))
        self._ticks = 0
        return typed[0] if typed else None

    async def _my_name(self) -> str:
        """It is empty if the person was asked, and cancelled."""
        if not saved_name(self.viewer):
            self._is_asking_my_name = True
            ask_for_my_name(self.viewer)
            await self._until_in_front()
            self._is_asking_my_name = False
        return saved_name(self.viewer)

    async def _until_in_front(self) -> None:
        async for _change in self.viewer.changes():
            if self.viewer.stack[-1:] == [self]:
                self._ticks = 0
                return

    async def _go_in(self, inside: Presentation) -> None:
        self._has_gone_in = True
        await self.viewer.keep_open(inside)

    async def _sit_down(self, visit: "Visit", inside: Inside = TablePresenter) -> None:
        """Returns once the table has been left."""
        try:
            await self._go_in(inside(self.viewer, visit))
        finally:
            if reason := visit.device.first.client.turned_away:
                self.trouble = refusal(reason)

    @property
    def _has_waited(self) -> bool:
        is_in_front = self.viewer.stack[-1:] == [self]
        return self._ticks > 0 and is_in_front and not (self._asked or self._has_gone_in)

    def _heading(self) -> Heading:
        minutes, seconds = divmod(self._ticks, 60)
        return Heading(corner=Line(f"{minutes}:{seconds:02}" if self._has_waited else "", "strong"))

    def _body(self) -> Welcome:
        return Welcome(every_face())

    def _caption(self, prompt: str) -> list[Line]:
        if self._has_gone_in:
            return [Line(_("Leaving the table…"), "muted")]
        if self._is_asking_my_name:
            return []
        return [Line(prompt, "strong")] if self._asked else self._status()

    def _question(self) -> Question[Answer[Any]]:
        cancel: Option[Answer[Any]] = Option(_("Cancel"), Navigate.CLOSE, key="q")
        if self._asked:
            return replace(self._asked, options=[*self._asked.options, cancel])
        # A script's lines are for the table, and a join that takes a moment need list nothing.
        if (
            self._has_gone_in
            or self.viewer.is_script
            or (self.viewer.reads_lines and not self._ticks)
        ):
            return Question()
        # Nothing is highlighted, so that an impatient Enter cancels nothing.
        return Question("", [cancel], default=None)

    def _shortcuts(self) -> list[Option[Answer[Any]]]:
        if self._has_gone_in or self.viewer.is_script:
            return []
        return [Option(_("Cancel"), Navigate.CLOSE, key="q")]

    def _new_lines(self) -> Iterator[str]:
        if self._has_waited:
            lines = [line.text for line in self._status() if line.text not in self._read_out]
            self._read_out.update(lines)
            yield from lines

    def _carry_out(self, choice: Answer[Any]) -> None:
        if self._answer and self._asked:
            self._asked, self._ticks = None, 0
            self._answer.set_result(choice.value)

    async def _tick(self) -> None:
        while not self._has_gone_in:
            await asyncio.sleep(TICK_SECONDS)
            self._ticks += 1
            self.viewer.redraw()
