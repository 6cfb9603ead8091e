"""Opening an evening on the network, for a new evening or one that was cut short."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field, replace
from hashlib import sha256
from math import inf
from pathlib import Path
from typing import Final

from msgspec import structs

from pan_lan.host import succession
from pan_lan.host.host import Host
from pan_lan.host.people.lobby import add_bots
from pan_lan.host.state.evening import Evening
from pan_lan.net.address import Address, parse_bind
from pan_lan.net.broker.choice import Broker, open_broker
from pan_lan.net.discovery.announcement import Announcement
from pan_lan.net.discovery.announcing import announce
from pan_lan.net.interfaces import reachable_address
from pan_lan.protocol.keys import GuestKey, HostKey, password_token
from pan_lan.protocol.room import Room, Settings
from pan_lan.protocol.rounds import Arrangement, Schedule
from pan_lan.runtime.awake import staying_awake
from pan_lan.runtime.tasks import alongside
from pan_lan.session.guest.deputy_status import CanStandBy
from pan_lan.session.guest.following import Route
from pan_lan.session.guest.sharers import visiting_together
from pan_lan.session.guest.visit import Collaborators, Visit
from pan_lan.session.host.forwarding import Forwarder
from pan_lan.session.host.host_loop import HostLoop, OnResult, serving
from pan_lan.session.host.page_server import ServePage
from pan_lan.session.host.servers import Servers
from pan_lan.session.host.split_check import check_for_a_split, silent_successor
from pan_lan.session.invitation import Invitation, web_url
from pan_lan.store.identity import Identity, Kind, free_identities
from pan_lan.store.journal import Journal
from pan_lan.store.profile import Profile
from pan_lan.store.resuming import prune_journals

# The host's screen knows where its own broker is, and has no need to look nearby.
_NO_DISCOVERY: Final = "127.0.0.1"


@dataclass(frozen=True)
class HostingPlan:
    """What the host asked for. A resumed evening keeps its own name, settings, rounds and bots.

    It keeps its port, its broker and its phones too, unless the plan names others.
    """

    name: str
    settings: Settings = field(default_factory=Settings)
    bots: int = 0
    level: str | None = None
    games: int | None = None
    arrangement: Arrangement = field(default_factory=Arrangement)
    schedule: Schedule = field(default_factory=Schedule)
    teams: int = 0
    """Each deal spreads those who have no team over so many."""
    players: int | None = None
    """The first round is dealt unasked once so many are there."""
    password: str | None = field(default=None, repr=False)
    bind: str | None = None
    port: int | None = None
    broker: str | None = field(default=None, repr=False)
    headless: bool = False
    linger: float = 0
    """The longest that a headless host stays on for guests who missed the end or a hand-over."""
    resume: Path | None = None
    """The journal to carry on from."""
    on_silent_successor: Callable[[str], Awaitable[None]] | None = None
    """Awaited before resuming an evening that its silent deputy, named here, may have finished."""
    web: bool = False
    serve_page: ServePage | None = None
    """None where phones cannot be served."""
    sharers: tuple[str, ...] = ()
    """The names of the others who play at the host's own screen."""


@dataclass(frozen=True)
class Hosted:
    host_loop: HostLoop
    broker: Broker
    bind: str
    web_port: int
    forwarder: Forwarder

    @property
    def address(self) -> Address:
        return self.broker.for_guests(self.host_loop.host.key.evening_id)

    @property
    def is_adjourned(self) -> bool:
        return self.host_loop.host.evening.phase == "adjourned"

    def invitation(self) -> Invitation:
        # A broker of our own carries this evening alone, so its id need not be typed.
        address = self.address if self.broker.shared else replace(self.address, evening_id="")
        return Invitation(address.short, web_url(reachable_address(self.bind), self.web_port))

    def announcement(self) -> Announcement:
        notice, address = self.host_loop.host.notice(), self.address
        return Announcement(
            address.evening_id,
            self.broker.hosts(),
            address.port,
            address.tls,
            notice.name,
            notice.players,
            notice.seats,
            notice.playing,
            notice.password,
            notice.locked,
            notice.entrants,
            notice.closed,
        )


@asynccontextmanager
async def hosting(plan: HostingPlan, on_result: OnResult | None = None) -> AsyncIterator[Hosted]:
    async with AsyncExitStack() as stack:
        journal, port, known_port, bind = None, plan.port, None, parse_bind(plan.bind)
        if plan.resume:
            journal = Journal(plan.resume)
            stack.callback(journal.close)
            journal.require_writable()
            evening, known_port = journal.read()
            if plan.on_silent_successor and (successor := await silent_successor(evening)):
                await plan.on_silent_successor(successor)
            port = plan.port or known_port
            evening = _reopened(evening, plan)
        else:
            evening = _new_evening(plan)
        broker = await stack.enter_async_context(
            open_broker(plan.broker or evening.broker, bind, port)
        )
        servers = Servers(broker, bind)
        if plan.serve_page and (plan.web or evening.phones):
            # Entered before the host's loop, so that phones are still there to hear its farewell.
            # It is where they last found it, unless the broker has moved.
            web_port = evening.web_port if broker.own_way.port == known_port else 0
            await stack.enter_async_context(servers.page(plan.serve_page, evening, web_port))
        evening = servers.noted_in(evening)
        host = Host(evening, deals_unasked=inf if plan.headless else 0)
        if journal is None:
            journal = Journal.create(host.key.evening_id, evening, broker.own_way.port)
            stack.callback(journal.close)
            prune_journals()
        elif broker.own_way.port != known_port:
            journal.write_port(broker.own_way.port)
        yield await stack.enter_async_context(running(host, servers, journal, on_result))


@asynccontextmanager
async def running(
    host: Host, servers: Servers, journal: Journal, on_result: OnResult | None
) -> AsyncIterator[Hosted]:
    host.split_resolver.own_place = servers.place
    host_loop = HostLoop(host, servers.broker.dial, journal, on_result)
    forwarder = Forwarder(host_loop, servers)
    hosted = Hosted(host_loop, servers.broker, servers.bind, servers.web_port, forwarder)
    with staying_awake():
        async with (
            serving(host_loop),
            alongside(announce(servers.bind, hosted.announcement, host_loop.closed)),
            alongside(check_for_a_split(host_loop)),
            alongside(host_loop.keep_showing_the_podium()),
            alongside(forwarder.run()),
        ):
            yield hosted


@asynccontextmanager
async def hosting_and_playing(
    plan: HostingPlan,
    plays: bool = True,
    on_result: OnResult | None = None,
    deputy: CanStandBy | None = None,
) -> AsyncIterator[tuple[Hosted, Visit]]:
    """The host's own screen is an ordinary guest, whose key happens to be the owner's.

    It follows the evening to another host as any guest does.
    """
    async with hosting(plan, on_result) as hosted:
        host = hosted.host_loop.host
        own_way = replace(hosted.broker.own_way, evening_id=host.key.evening_id)
        route = Route(own_way, host.key.evening_id, _NO_DISCOVERY)

        def invite(room: Room) -> Invitation:
            return hosted.invitation() if route.address == own_way else route.invitation(room)

        async with visiting_together(
            route,
            host.introduction(),
            _owner(host),
            plan.sharers,
            plays,
            collaborators=Collaborators(invite, deputy),
        ) as visit:
            yield hosted, visit


def _owner(host: Host) -> Identity:
    """A deputy that took over is the owner under its laptop's own key, if it had a screen."""
    evening = host.evening
    secret = _owner_secret(evening.secret)
    if GuestKey(secret).public != evening.owner:
        kinds: tuple[Kind, ...] = ("player", "watcher")
        own = [each.secret for kind in kinds for each in free_identities(Profile(None), kind)]
        own.append(_owner_secret(evening.secret + evening.epoch.to_bytes(8)))
        secret = next((each for each in own if GuestKey(each).public == evening.owner), own[-1])
        host.controller.change_owner(GuestKey(secret).public)
    member = evening.guest(GuestKey(secret).public)
    name = member.came_as if member and member.came_as else succession.host_name(evening)
    return Identity(secret, name, laptop=secret)


def _new_evening(plan: HostingPlan) -> Evening:
    secret = secrets.token_bytes(32)
    password = password_token(HostKey(secret).evening_id, plan.password) if plan.password else None
    owner = GuestKey(_owner_secret(secret)).public
    evening = Evening(secret, plan.name, plan.settings, owner, password, plan.games)
    evening = structs.replace(
        evening,
        arrangement=plan.arrangement,
        players_wanted=plan.players,
        schedule=plan.schedule,
        automatic=plan.schedule.minutes > 0,
        teams_wanted=plan.teams,
    )
    return add_bots(evening, plan.bots, plan.level)


def _reopened(evening: Evening, plan: HostingPlan) -> Evening:
    games = plan.games or evening.games_planned
    # Nobody could lift a pause on an evening that has no screen.
    paused = evening.paused and not plan.headless
    players = plan.players or evening.players_wanted
    evening = structs.replace(evening, games_planned=games, players_wanted=players, paused=paused)
    return succession.taken_up(evening, secrets.token_bytes)


def _owner_secret(secret: bytes) -> bytes:
    """It follows from the evening's, so that the journal alone gives the host their seat back."""
    return sha256(b"pan-lan owner" + secret).digest()
