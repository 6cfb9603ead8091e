"""The evenings that the home page can open."""

from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import replace
from pathlib import Path

from pan_lan.cli.phones import serve_page
from pan_lan.net.address import parse_address
from pan_lan.net.discovery.nearby import Nearby, evenings_nearby
from pan_lan.presentation.choices import Join
from pan_lan.presentation.presenters.resuming import OnSilentSuccessor
from pan_lan.protocol.room import Settings
from pan_lan.runtime.tasks import alongside
from pan_lan.session.deputy.deputy_session import GuestDeputy, guest_deputy
from pan_lan.session.guest.entrance import Entrance, LaptopEntrance
from pan_lan.session.guest.saving import save_records, save_standings
from pan_lan.session.guest.visit import Visit
from pan_lan.session.host.hosting import Hosted, HostingPlan, hosting_and_playing
from pan_lan.session.host.solo import playing_solo
from pan_lan.store.profile import Profile
from pan_lan.store.resuming import SavedEvening, unfinished_evenings


class HomeSessions:
    def __init__(self, profile: Profile, bind: str) -> None:
        self._profile = profile
        self._bind = bind
        self._hosted: Hosted | None = None
        self._deputy: GuestDeputy | None = None

    def solo(self, name: str) -> AbstractAsyncContextManager[Visit]:
        return self.together([name], self._profile.preferences.rivals)

    @asynccontextmanager
    async def together(self, names: Sequence[str], bots: int) -> AsyncIterator[Visit]:
        settings, level = (
            Settings(len(names) + bots, turn_seconds=0),
            self._profile.preferences.level,
        )
        async with (
            playing_solo(names[0], settings, level or None, names[1:]) as visit,
            alongside(save_records(visit, self._profile)),
        ):
            yield visit

    def host(self, name: str, *, phones: bool = False) -> AbstractAsyncContextManager[Visit]:
        return self._open(HostingPlan(name, web=phones))

    def resume(
        self, name: str, journal: Path, ask: OnSilentSuccessor
    ) -> AbstractAsyncContextManager[Visit]:
        return self._open(HostingPlan(name, resume=journal, on_silent_successor=ask))

    @asynccontextmanager
    async def _open(self, plan: HostingPlan) -> AsyncIterator[Visit]:
        plan = replace(plan, bind=self._bind, serve_page=serve_page(plan.web))
        self._hosted = None
        async with (
            hosting_and_playing(plan, deputy=self._new_deputy()) as (self._hosted, visit),
            alongside(save_records(visit, self._profile)),
            alongside(save_standings(visit, self._profile)),
        ):
            yield visit

    def entrance(self, name: str, join: Join) -> Entrance:
        address = parse_address(join.address)
        self._hosted, deputy = None, self._new_deputy()
        return LaptopEntrance(
            address, self._bind, self._profile, name, was_typed=join.typed, deputy=deputy
        )

    def nearby(self) -> AsyncGenerator[list[Nearby], None]:
        return evenings_nearby(self._bind)

    def unfinished(self) -> list[SavedEvening]:
        return unfinished_evenings()

    def has_adjourned(self) -> bool:
        as_a_deputy = self._deputy is not None and self._deputy.has_adjourned
        return as_a_deputy or (self._hosted is not None and self._hosted.is_adjourned)

    def _new_deputy(self) -> GuestDeputy:
        self._deputy = guest_deputy(self._profile, self._bind, serve_page(is_required=False))
        return self._deputy
