"""The people who play on one laptop or phone. Each has a visit, and most often there is one."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import TYPE_CHECKING

from pan_lan.runtime.problem import Problem

if TYPE_CHECKING:
    from pan_lan.session.guest.visit import Visit


class Device:
    def __init__(self) -> None:
        self.add_a_player: Callable[[str], None] | None = None
        """It raises a `Problem` about the name. It is None where nobody can be added."""
        self.troubles: list[Problem] = []
        """Why someone who was being added is not playing. The screen takes each one to tell it."""
        self._visits: list[Visit] = []
        self._changed = asyncio.Event()

    @property
    def visits(self) -> list["Visit"]:
        """Of those who are in the evening. The last one out stays, so that they can read why."""
        let_in = [visit for visit in self._visits if visit.was_let_in]
        return [visit for visit in let_in if not visit.client.is_out] or let_in[-1:]

    @property
    def first(self) -> "Visit":
        """It speaks for the device, in whatever is the same for everyone on it."""
        return self.visits[0]

    @property
    def opening_visit(self) -> "Visit":
        """The one that the device began with, whatever has become of it."""
        return self._visits[0]

    def add(self, visit: "Visit") -> None:
        self._visits.append(visit)

    def forget_the_others_who_are_out(self) -> None:
        opening, *others = self._visits
        self._visits = [opening, *(v for v in others if v in self.visits or not v.has_ended)]

    async def changes(self) -> AsyncIterator[None]:
        """At once, and then whenever anyone's scene changes. A slow reader skips some."""
        while True:
            changed = self._changed
            yield
            await changed.wait()

    def note_a_change(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    def fast_forward(self) -> None:
        for visit in self.visits:
            visit.fast_forward()

    def sleep(self) -> None:
        for visit in self._visits:
            visit.sleep()

    def sleep_after_the_shuffle(self) -> None:
        for visit in self._visits:
            visit.sleep_after_the_shuffle()

    def wake(self) -> None:
        for visit in self._visits:
            visit.wake()
