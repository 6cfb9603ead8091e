"""Putting a page before a person: on a screen, or as lines of text."""

import sys
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from pan_lan.cli.output import is_plain
from pan_lan.presentation.language import _, current_voice
from pan_lan.presentation.page import Notice
from pan_lan.presentation.presenters.naming import saved_name
from pan_lan.presentation.viewer import Presentation, Viewer
from pan_lan.runtime.console.terminal import is_a_terminal
from pan_lan.runtime.event_loop import run
from pan_lan.runtime.loading import load
from pan_lan.store.profile import Profile, player_name
from pan_lan.web.results_page import results_page

if TYPE_CHECKING:
    from pan_lan.presentation.presenters.join_flow import JoinFlow
    from pan_lan.presentation.presenters.starting import OpenAs

Show = Callable[[Viewer], Awaitable[None]]
FirstPage = Callable[[Viewer], Presentation]


class FrontEnd:
    """Make it before joining an evening: loading it takes long enough to miss a shuffle."""

    def __init__(self, profile: Profile, plain: bool) -> None:
        is_script = plain and not is_a_terminal(sys.stdin)
        self._viewer = Viewer(profile, current_voice(), reads_lines=plain, is_script=is_script)
        self._viewer.results_page = results_page
        self._show = _load(plain)

    async def present(self, first: FirstPage) -> None:
        """Returns once the person has left."""
        viewer = self._viewer
        async with viewer.looking_at(first(viewer)):
            await self._show(viewer)
            if viewer.stack:
                notice = _("The screen keeps crashing, so the game goes on in lines of text.")
                viewer.notify(Notice(notice, "warning"))
                viewer.reads_lines = True
                await _load(plain=True)(viewer)

    async def present_as(self, typed: str | None, open_as: "OpenAs", may_ask: bool = True) -> None:
        """For a page that needs the person's name, which they are asked the first time."""
        viewer = self._viewer
        if typed is None and may_ask and not (viewer.is_script or saved_name(viewer)):
            starting = load("presentation.presenters.starting:StartingPresenter")
            return await self.lead_in(lambda viewer: starting(viewer, open_as))
        async with open_as(viewer, player_name(viewer.profile, typed)) as page:
            return await self.present(lambda viewer: page)

    async def lead_in(self, first: Callable[[Viewer], "JoinFlow"]) -> None:
        """For a page on the way to a table. What went wrong there is the command's error."""
        join_flow = first(self._viewer)
        await self.present(lambda viewer: join_flow)
        if join_flow.trouble:
            raise join_flow.trouble


def present(first: FirstPage, plain: bool) -> None:
    """For a page that needs no evening."""
    run(FrontEnd(Profile.open(), is_plain(plain)).present(first))


def _load(plain: bool) -> Show:
    show: Show = load("plain.front_end:show" if plain else "tui.front_end:show")
    return show
