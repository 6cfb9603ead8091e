"""One browser's stay at the evening: an ordinary guest, which outlasts any one socket."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from pan_lan.presentation.language import Voice
from pan_lan.presentation.presenters.phone import PhoneJoiningPresenter, PhonePresenter
from pan_lan.presentation.presenters.wall import WallPresenter
from pan_lan.presentation.viewer import Presentation, Viewer
from pan_lan.presentation.words.browser import Parting
from pan_lan.presentation.words.hosts import waiting_for_the_deputy
from pan_lan.protocol.limits import HEARTBEAT
from pan_lan.runtime.problem import Problem
from pan_lan.session.guest.device import Device
from pan_lan.session.guest.entrance import Entrance, PhoneEntrance, WallEntrance
from pan_lan.session.guest.visit import Visit
from pan_lan.session.host.page_server import PageSettings
from pan_lan.session.results_file import results_of
from pan_lan.store.preferences import Preferences
from pan_lan.store.profile import Profile
from pan_lan.store.results import Results, copy_of
from pan_lan.web.messages import NextPage
from pan_lan.web.ticket import Ticket

# The broker is on this computer or at a fixed address, so there is nothing to look for nearby.
_NO_DISCOVERY = "127.0.0.1"

# Someone who cancels before they are in has had no stay, so nothing is said about its end.
Departure = Parting | Problem | Literal["cancelled"]

_log = logging.getLogger(__name__)


def last_results(evening_id: str) -> Results | None:
    """As the host wrote them on this computer, once the evening is over."""
    saved = copy_of(evening_id)
    return saved[1] if saved and saved[1].over else None


class Guest:
    def __init__(
        self,
        settings: PageSettings,
        ticket: Ticket,
        preferences: Preferences,
        is_wall: bool,
        is_too_late: Callable[[], bool],
    ) -> None:
        self.ticket = ticket
        self.is_wall = is_wall
        profile = Profile(None)
        profile.preferences = preferences
        self.viewer = Viewer(profile, Voice(preferences.language))
        self.parting: Departure | None = None
        """Why the stay has ended, once it has."""
        self.is_asleep = False
        """Its page's script is not running, so the host is to take it for away."""
        self._settings = settings
        self._is_too_late = is_too_late
        self._device: Device | None = None
        self.stay = asyncio.create_task(self._stay())

    @property
    def _visit(self) -> Visit | None:
        return self._device.first if self._device else None

    @property
    def has_seen_the_end(self) -> bool:
        return bool(self._visit and self._visit.scene.room.over)

    @property
    def is_worth_keeping(self) -> bool:
        """Whether it holds what its page would want back: a seat's story, or the podium."""
        if self.parting or not self._visit or self.next_page().is_due:
            return False
        return self.has_seen_the_end or not self.is_wall

    @property
    def is_telling(self) -> bool:
        """Whether it knows of something that it has yet to show."""
        game = self._visit.scene.game if self._visit else None
        return bool(game and game.beat)

    def next_page(self) -> NextPage:
        visit = self._visit
        if not (visit and visit.route) or visit.scene.room.over:
            return NextPage()
        url, is_due = visit.route.next_page(visit.scene.room)
        if not url:
            return NextPage()
        deputy = None if self.is_wall else visit.scene.room.deputy
        with self.viewer.voice.speaking():
            while_offline = waiting_for_the_deputy(deputy) if deputy else ""
        return NextPage(url, self.ticket.as_cookie(), is_due, while_offline)

    def results(self) -> Results | None:
        evening_id, host = self._settings.address.evening_id, self._settings.host_name
        final = None if self.has_seen_the_end else last_results(evening_id)
        if final or not self._visit:
            return final
        return results_of(evening_id, host, self._visit.scene.room)

    def sleep(self) -> None:
        self.is_asleep = True
        if self._device:
            self._device.sleep_after_the_shuffle()

    def wake(self) -> None:
        self.is_asleep = False
        if self._device:
            self._device.wake()

    async def catch_up(self) -> None:
        """A guest that has just woken knows only the past, until the host's next heartbeat."""
        if visit := self._visit:
            with suppress(TimeoutError):
                async with asyncio.timeout(1.5 * HEARTBEAT):
                    async for scene in visit.scenes():
                        if scene.online or visit.client.is_done:
                            return

    def slip_away(self) -> None:
        """With no goodbye, like a laptop whose lid is closed: the seat is kept."""
        if self._device and not self.is_wall:
            self._device.sleep()
        self.stay.cancel()

    async def _stay(self) -> None:
        viewer = self.viewer
        join_flow = PhoneJoiningPresenter(
            viewer,
            self._entrance(),
            self.ticket.password,
            asks_for_password=False,
            inside=self._sit_down,
        )
        try:
            async with viewer.looking_at(join_flow):
                async for _change in viewer.changes():
                    if not viewer.stack or self._is_shut_out(join_flow):
                        break
            self.parting = join_flow.trouble or self._why_it_ended()
        except Exception:
            # One browser's trouble must not reach the others, who share this process.
            _log.exception("A browser's guest failed.")
            self.parting = "broken"
        viewer.redraw()

    def _is_shut_out(self, join_flow: PhoneJoiningPresenter) -> bool:
        if self._visit:
            return bool(self._visit.scene.turned_away)
        # Whoever comes after the end is shown the podium, if the host is still there.
        return join_flow.is_unanswered and self._is_too_late()

    def _why_it_ended(self) -> Departure:
        if self._visit:
            return "over" if self.has_seen_the_end else "left"
        return "over" if self._is_too_late() else "cancelled"

    def _entrance(self) -> Entrance:
        settings = self._settings
        if self.is_wall:
            return WallEntrance(settings.address, _NO_DISCOVERY, lambda _: settings.invitation())
        return PhoneEntrance(
            settings.address, _NO_DISCOVERY, self.ticket.identity, lambda _: settings.invitation()
        )

    def _sit_down(self, viewer: Viewer, visit: Visit) -> Presentation:
        self._device = visit.device
        if self.is_asleep:
            self.sleep()
        return WallPresenter(viewer, visit) if self.is_wall else PhonePresenter(viewer, visit)
