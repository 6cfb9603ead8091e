"""The cover over a hand, which is lifted only once its owner says that they hold the device."""

import asyncio
from collections.abc import Sequence
from typing import Final, NamedTuple

from pan_lan.client.scene import Scene
from pan_lan.presentation.choices import Uncover
from pan_lan.presentation.language import _
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.presentation.viewer import Viewer
from pan_lan.protocol.room import PersonId

# A new cover takes no tap for this long. It is less than it takes to pass a device.
SETTLING_SECONDS: Final = 0.8


class _Turn(NamedTuple):
    """One person's part in one trick."""

    person: PersonId
    name: str
    decision: tuple[int, int]


class HandCover:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._waiting: list[_Turn] = []
        self._lifted: _Turn | None = None
        self._last_holder: PersonId | None = None
        self._on_show: _Turn | None = None
        self._settles_at = 0.0

    @property
    def holder(self) -> PersonId | None:
        """Whose hand may be shown."""
        return self._lifted.person if self._lifted else None

    @property
    def is_settling(self) -> bool:
        return self._on_show is not None and self._viewer.guard.clock() < self._settles_at

    def catch_up(self, choosing: Sequence[Scene]) -> None:
        """`choosing` has the scenes of those who have a card to choose."""
        turns = [
            _Turn(scene.me, scene.my_name, (game.number, game.board.decision))
            for scene in choosing
            if scene.me and (game := scene.game)
        ]
        # Whoever laid last still has the device, which saves passing it once a trick.
        self._waiting = sorted(turns, key=lambda turn: turn.person != self._last_holder)
        if self._lifted not in turns:
            self._lifted = None
        next_up = None if self._lifted or not turns else self._waiting[0]
        if next_up and next_up != self._on_show:
            self._settles_at = self._viewer.guard.clock() + SETTLING_SECONDS
            asyncio.get_running_loop().call_later(SETTLING_SECONDS + 0.01, self._viewer.redraw)
        self._on_show = next_up

    def lift(self, person: PersonId) -> None:
        self._lifted = next((turn for turn in self._waiting if turn.person == person), None)
        self._last_holder = person

    def question(self) -> Question[Uncover] | None:
        """The others who wait are offered too, so that nobody is held up by an empty chair."""
        if (next_up := self._on_show) is None:
            return None
        first, *others = (
            Option(
                _("I am {name}").format(name=turn.name),
                None if self.is_settling else Uncover(turn.person),
                (_("show my cards"),),
            )
            for turn in self._waiting
        )
        # A small phone has room for two choices under the prompt.
        if len(others) > 1:
            who = Question(_("Who has the device?"), others, default=len(others))
            others = [Option(_("Someone else"), then=None if self.is_settling else lambda: who)]
        prompt = _("Pass it to {name}. Everyone else, look away!").format(name=next_up.name)
        return Question(prompt, [first, *others], 0, ("cover", next_up))
