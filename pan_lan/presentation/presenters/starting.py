"""The way to a table on this computer, for someone whose name may have to be asked first."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from pan_lan.presentation.language import _
from pan_lan.presentation.presenters.join_flow import JoinFlow
from pan_lan.presentation.text import Line
from pan_lan.presentation.viewer import Presentation, Viewer

OpenAs = Callable[[Viewer, str], AbstractAsyncContextManager[Presentation]]
"""It is given the person's name."""


class StartingPresenter(JoinFlow):
    def __init__(self, viewer: Viewer, open_as: OpenAs) -> None:
        super().__init__(viewer)
        self._open_as = open_as

    async def _go(self) -> None:
        if name := await self._my_name():
            async with self._open_as(self.viewer, name) as inside:
                await self._go_in(inside)

    def _status(self) -> list[Line]:
        return [Line(_("Opening the table…"))]
