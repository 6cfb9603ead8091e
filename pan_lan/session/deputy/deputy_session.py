"""This laptop as an evening's deputy: it opens a broker, keeps the copy, and may come to host."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from math import inf

from pan_lan.client.client import Client
from pan_lan.host.deputy.standby import Credentials, Standby
from pan_lan.host.host import Host
from pan_lan.net.address import Address, parse_bind
from pan_lan.net.broker.choice import open_broker
from pan_lan.net.discovery.redial import Redialer
from pan_lan.protocol.codes import code_token
from pan_lan.protocol.keys import GuestKey, password_token
from pan_lan.protocol.refusals import denial
from pan_lan.protocol.wire import Introduction
from pan_lan.runtime.awake import staying_awake
from pan_lan.runtime.clock import time_with_sleep
from pan_lan.runtime.problem import Problem
from pan_lan.runtime.tasks import alongside, task_group
from pan_lan.session.deputy.standby_loop import StandbyLoop
from pan_lan.session.guest.deputy_status import DeputyStatus
from pan_lan.session.guest.following import Route
from pan_lan.session.host.host_loop import OnResult
from pan_lan.session.host.hosting import Hosted, HostingPlan, running
from pan_lan.session.host.lingering import OnLingering, host_and_linger
from pan_lan.session.host.page_server import ServePage
from pan_lan.session.host.servers import Servers
from pan_lan.store.profile import Profile, player_name


class DeputySession:
    def __init__(self, plan: HostingPlan, on_result: OnResult | None = None) -> None:
        """The evening is the host's, so of the plan only what concerns this computer counts."""
        self.on_standing_by: Callable[[], None] = lambda: None
        self.on_hosting: Callable[[Hosted], None] = lambda hosted: None
        self.on_lingering: OnLingering = lambda awaited: None
        self.on_unsaved: Callable[[Problem], None] = lambda problem: None
        """A deputy with a screen is told there, as any guest is."""
        self.hosted: Hosted | None = None
        self._plan = plan
        self._on_result = on_result
        self._loop: StandbyLoop | None = None

    @property
    def deputy_status(self) -> DeputyStatus:
        if self.hosted and not self.hosted.host_loop.host.evening.has_another_host:
            return DeputyStatus("hosting")
        if self._loop is None:
            return DeputyStatus("off")
        standby, now = self._loop.standby, time_with_sleep()
        if standby.copy is None:
            return DeputyStatus("asking")
        if standby.is_host_silent(now):
            return DeputyStatus("host-silent", standby.turnout(now))
        return DeputyStatus("standing-by")

    def take_over(self) -> None:
        if self._loop and self.deputy_status.state == "host-silent":
            self._loop.take_over()

    async def serve(
        self, host: Address, introduction: Introduction, key: GuestKey, code: str | None, name: str
    ) -> None:
        """Until the evening is over or has left this laptop. A refusal is a `Problem`."""
        plan, evening_id = self._plan, introduction.evening_id
        credentials = Credentials(
            code_token(evening_id, code) if code else None,
            password_token(evening_id, plan.password) if plan.password else None,
        )
        async with AsyncExitStack() as stack:
            bind = parse_bind(plan.bind)
            broker = await stack.enter_async_context(open_broker("embedded", bind, plan.port))
            servers = Servers(broker, bind)
            standby = Standby(key, introduction, name, credentials, time_with_sleep())
            loop = StandbyLoop(standby, evening_id, servers.place, plan.headless, self.on_unsaved)
            stack.callback(loop.close)
            with staying_awake():
                await self._stand_by(loop, Redialer(host, evening_id, bind), servers, stack)
            if standby.is_ignored:
                raise Problem(
                    "This host runs an older pan-lan, which has no deputies. Ask them to upgrade."
                )
            if standby.denial:
                raise denial(standby.denial)
            if loop.takes_over and loop.journal:
                evening = servers.noted_in(standby.inherit())
                successor = Host(evening, deals_unasked=inf if plan.headless else 0)
                successor.brief(standby.briefing())
                async with running(successor, servers, loop.journal, self._on_result) as hosted:
                    self.hosted = hosted
                    self.on_hosting(hosted)
                    if plan.headless:
                        await host_and_linger(hosted, plan.linger, self.on_lingering)
                    else:
                        # Phones may still be on its page, which lasts as long as its screen.
                        await asyncio.Future()

    async def _stand_by(
        self, loop: StandbyLoop, route: Redialer, servers: Servers, stack: AsyncExitStack
    ) -> None:
        self._loop, plan = loop, self._plan
        try:
            async with alongside(loop.run(route.dial, servers.broker.dial)) as standing_by:
                async with alongside(loop.has_a_copy.wait()) as first_copy:
                    await asyncio.wait([standing_by, first_copy], return_when="FIRST_COMPLETED")
                if copy := loop.standby.copy:
                    if plan.serve_page and (plan.web or copy.phones):
                        await stack.enter_async_context(servers.page(plan.serve_page, copy))
                    self.on_standing_by()
                await standing_by
        finally:
            self._loop = None
            route.stop()


def guest_deputy(profile: Profile, bind: str, serve_page: ServePage | None) -> "GuestDeputy":
    """It serves a page if the host does."""
    plan = HostingPlan(player_name(profile), bind=bind, serve_page=serve_page)
    return GuestDeputy(DeputySession(plan), profile.notices.append)


class GuestDeputy:
    """What a person at a laptop can do about keeping a copy of the evening."""

    def __init__(self, deputy: DeputySession, on_trouble: Callable[[Problem], None]) -> None:
        self._deputy = deputy
        self._on_trouble = on_trouble
        self._stay: tuple[Route, Client, asyncio.TaskGroup] | None = None
        self._work: asyncio.Task[None] | None = None

    @property
    def deputy_status(self) -> DeputyStatus:
        return self._deputy.deputy_status

    @property
    def has_adjourned(self) -> bool:
        """Whether it came to host the evening, and left it with no host."""
        return self._deputy.hosted is not None and self._deputy.hosted.is_adjourned

    @asynccontextmanager
    async def beside(self, route: Route, client: Client) -> AsyncIterator[None]:
        """The guest says goodbye first, and only then the host that this laptop may have become."""
        async with task_group() as tasks:
            self._stay = route, client, tasks
            yield
            self.stand_down()

    def stand_by(self, code: str | None = None) -> None:
        if self._stay and self.deputy_status.state == "off":
            route, client, tasks = self._stay
            self._work = tasks.create_task(self._serve(route, client, code, self._work))

    def stand_down(self) -> None:
        if self._work:
            self._work.cancel()

    def take_over(self) -> None:
        self._deputy.take_over()

    async def _serve(
        self, route: Route, client: Client, code: str | None, before: asyncio.Task[None] | None
    ) -> None:
        if before:
            before.cancel()
            await asyncio.wait([before])
        name = client.admission.hello.rename or client.admission.hello.name
        try:
            await self._deputy.serve(route.address, client.introduction, client.key, code, name)
        except Problem as problem:
            self._on_trouble(problem)
