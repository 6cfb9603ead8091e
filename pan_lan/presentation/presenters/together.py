"""Setting up a game on this laptop alone, for people who will pass it round."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import TYPE_CHECKING, Literal

from pan_lan.client.sharer_names import new_name
from pan_lan.engine.cards import FEWEST_SEATS, MOST_SEATS
from pan_lan.presentation.choices import Answer
from pan_lan.presentation.language import _
from pan_lan.presentation.presenters.join_flow import JoinFlow
from pan_lan.presentation.presenters.naming import ask_for_a_name
from pan_lan.presentation.presenters.table import TablePresenter
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.presentation.text import Line
from pan_lan.presentation.viewer import Viewer
from pan_lan.presentation.words import terms

if TYPE_CHECKING:
    from pan_lan.session.guest.visit import Visit

OpenTogether = Callable[[Sequence[str], int], AbstractAsyncContextManager["Visit"]]
"""It is given everyone's name, and the number of bots."""

# A number is the place in the list of a name to take off it.
_Step = Literal["play", "add", "bots"] | int


class TogetherPresenter(JoinFlow):
    def __init__(self, viewer: Viewer, name: str, open_together: OpenTogether) -> None:
        super().__init__(viewer)
        self._names = [name]
        self._bots = 0
        self._open_together = open_together

    async def _go(self) -> None:
        step: _Step = "add"
        while step != "play":
            if step == "add":
                await self._add_a_player()
            elif step == "bots":
                self._bots = (self._bots + 1) % (MOST_SEATS - len(self._names) + 1)
            else:
                del self._names[step]
            step = await self._ask(self._what_next(after=step))
        async with self._open_together(self._names, self._bots) as visit:
            await self._sit_down(visit, partial(TablePresenter, solo=True))

    async def _add_a_player(self) -> None:
        def add(typed: str) -> None:
            self._names.append(new_name(typed, self._names))
            self._bots = min(self._bots, MOST_SEATS - len(self._names))

        ask_for_a_name(self.viewer, _("Who else is playing?"), add)
        await self._until_in_front()

    def _what_next(self, after: _Step) -> Question[Answer[_Step]]:
        names = self._names
        play: Option[Answer[_Step]] = Option(_("Play"), Answer("play"), key="s")
        if len(names) + self._bots < FEWEST_SEATS:
            play = Option(_("Play"), None, (_("add a player or a bot first"),))
        add: Option[Answer[_Step]] = Option(_("Add a player"), Answer("add"), key="a")
        if len(names) == MOST_SEATS:
            add = Option(_("Add a player"), None, (_("six is the most"),))
        options = [play, add, Option(_("Bots"), Answer[_Step]("bots"), (str(self._bots),), "b")]
        options += [
            Option(_("Take {name} off").format(name=name), Answer[_Step](place))
            for place, name in enumerate(names[1:], 1)
        ]
        default = 2 if after == "bots" else 0 if play.available else 1
        return Question(terms.labelled(_("Players"), ", ".join(names)), options, default)

    def _status(self) -> list[Line]:
        return [Line(_("You will pass this laptop round. No network is needed."))]
