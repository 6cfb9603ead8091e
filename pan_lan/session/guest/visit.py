"""A guest's stay at an evening: the loop that drives a client, and reconnects it for ever."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, Final, Literal, NamedTuple

from pan_lan.client.client import Client
from pan_lan.client.playback import SceneMaker
from pan_lan.client.scene import Scene
from pan_lan.engine.moves import Move
from pan_lan.engine.view import View
from pan_lan.net.link import Dial, Link, TransientError, Unreachable, back_off
from pan_lan.protocol import features
from pan_lan.protocol.codes import code_token
from pan_lan.protocol.keys import GuestKey, device_token, laptop_token, password_token
from pan_lan.protocol.limits import MOST_TEAMS, SILENCE
from pan_lan.protocol.refusals import refusal
from pan_lan.protocol.requests import Hello, Request
from pan_lan.protocol.room import Room
from pan_lan.protocol.text import clean_name
from pan_lan.protocol.topics import Packet
from pan_lan.protocol.wire import Introduction
from pan_lan.runtime.problem import Problem
from pan_lan.runtime.retry_policy import SCRIPTS_WAIT, RetryPolicy
from pan_lan.runtime.tasks import alongside, until_one_ends
from pan_lan.session.guest.device import Device
from pan_lan.session.invitation import Invitation
from pan_lan.store.identity import Identity

if TYPE_CHECKING:
    from pan_lan.session.guest.deputy_status import CanStandBy
    from pan_lan.session.guest.following import Route

WELCOME_SECONDS: Final = 4.0
WALL_NAME: Final = "Wall"
# Longer than any bot thinks for.
_BOT_TURN: Final = 10.0

_log = logging.getLogger(__name__)


class Collaborators(NamedTuple):
    """What some devices can do for their guest, besides playing."""

    invite: Callable[[Room], Invitation] | None = None
    """Tells how others get in."""
    deputy: "CanStandBy | None" = None
    """Only a laptop can be the deputy."""
    skip_time: Callable[[float], None] | None = None
    """Moves the host's clocks on, where there is nobody else to keep in step with."""
    device: Device | None = None
    """Without one, the guest is alone on theirs."""


class Visit:
    def __init__(
        self, client: Client, way: "Dial | Route", identity: Identity, collaborators: Collaborators
    ) -> None:
        self.client = client
        self.deputy = collaborators.deputy
        self.route = None if callable(way) else way
        """Without one, the guest cannot follow the evening to another host."""
        self._collaborators = collaborators
        self._alertness: Literal["awake", "drowsy", "asleep"] = "awake"
        self._woke_or_fell_asleep = asyncio.Event()
        self._dial = way if callable(way) else way.dial
        self._has_a_deputy_to_try = asyncio.Event()
        self._identity = identity
        self._scene_maker = SceneMaker(client)
        self._scene: Scene | None = None
        self._link: Link | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._changed = asyncio.Event()
        self._admission_state = client.admission.state
        self.was_let_in = self.has_ended = False
        self.device = collaborators.device or Device()
        self.device.add(self)

    @property
    def scene(self) -> Scene:
        assert self._scene, "a visit is handed out only once it is welcomed"
        return self._scene

    @property
    def key(self) -> bytes:
        return self.client.key.public

    async def scenes(self) -> AsyncIterator[Scene]:
        """The scene now, then each one that differs. A slow reader skips to the newest."""
        while True:
            changed = self._changed
            if self._scene:
                yield self._scene
            await changed.wait()

    def seconds_left(self) -> float | None:
        return self._scene_maker.seconds_left(monotonic())

    def invitation(self) -> Invitation | None:
        invite = self._collaborators.invite
        return invite(self.scene.room) if invite else None

    def for_a_companion(self) -> tuple["Dial | Route", Collaborators]:
        """The way to the evening as it is now, for someone else on this device."""
        route, can = self.route and self.route.twin(), self._collaborators
        invite = route.invitation if route and can.invite else None
        # The host's clocks are moved on once, by this guest.
        skip_time = can.skip_time and (lambda seconds: None)
        return route or self._dial, Collaborators(invite, None, skip_time, self.device)

    def fast_forward(self) -> None:
        """Skips the beat on show, or else the time that a bot takes to think."""
        game, skip_time = self.scene.game, self._collaborators.skip_time
        if skip_time and game and not game.asked:
            skip_time(self._scene_maker.end_the_beat(monotonic()) if game.beat else _BOT_TURN)
            self._step([])

    def sleep(self) -> None:
        """As a laptop does when its lid is closed: the host hears no goodbye and nothing more."""
        if self._alertness != "asleep":
            self._alertness = "asleep"
            self._woke_or_fell_asleep.set()

    def sleep_after_the_shuffle(self) -> None:
        """A pledge that is not kept would leave the game unchecked for the whole table."""
        if self._alertness == "awake":
            self._alertness = "drowsy"
            self._step([])

    def wake(self) -> None:
        if self._alertness == "asleep":
            self._woke_or_fell_asleep.set()
        self._alertness = "awake"

    def choose(self, move: Move, answering: View) -> None:
        self._step(self.client.choose(move, answering, monotonic()))

    def send(self, request: Request) -> None:
        self._step(self.client.ask(request, monotonic()))

    def watch(self, table: int) -> None:
        self._step(self.client.watch(table, monotonic()))

    def want_to_play(self, plays: bool) -> None:
        self._step(self.client.want_to_play(plays))

    def rename(self, name: str) -> None:
        """At once, or when this player's game ends. This laptop remembers the name."""
        if clean_name(name):
            self._identity.keep_name(clean_name(name))
            self._step(self.client.rename(name))

    def give_code(self, typed: str) -> None:
        self._step(self.client.give_code(typed))

    def come_back(self) -> None:
        self._step(self.client.come_back(monotonic()))

    def leave_the_device(self) -> None:
        self._step(self.client.leave_the_device())

    async def stay(self) -> None:
        while not self.client.is_done:
            self._woke_or_fell_asleep.clear()
            if self._alertness == "asleep":
                self.client.lose_link()
                self._step([])
                await self._woke_or_fell_asleep.wait()
            else:
                await until_one_ends(self._stay_in_touch(), self._woke_or_fell_asleep.wait())

    async def _stay_in_touch(self) -> None:
        while self.route and not self.client.is_done:
            await until_one_ends(self._stay_with_the_host(), self._follow(self.route))
        await self._stay_with_the_host()

    async def _follow(self, route: "Route") -> None:
        """Returns once the evening has another host, and the route leads there."""
        while await self._has_a_deputy_to_try.wait():
            if await route.try_the_deputy(self.client, self._receive):
                return
            self._has_a_deputy_to_try.clear()

    def _receive(self, packet: Packet) -> None:
        self._step(self.client.receive(packet, monotonic()))

    async def _stay_with_the_host(self) -> None:
        failures = 0
        while not self.client.is_done:
            try:
                async with self._dial(self.client.subscriptions) as link:
                    failures = 0
                    await self._listen(link)
            except Unreachable as why:
                if not failures:
                    _log.info("Offline: %s", why)
                failures += 1
            if self.client.is_done:
                return
            # A stuck link is replaced unseen. It may yet deliver a move, which "offline" rules out.
            if not self.client.connection.is_stuck(monotonic()):
                self.client.lose_link()
                self._step([])
            await back_off(failures)

    def stop(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None

    async def _listen(self, link: Link) -> None:
        self._link = link
        try:
            self.client.connection.reconnect(linked_at := monotonic())
            self._tick()
            while not self.client.is_done and (packet := await link.receive(SILENCE)):
                self._receive(packet)
                # What talks here and is not believed may be a host that was replaced.
                if not self.client.connection.is_online and monotonic() > linked_at + SILENCE:
                    break
                # After a short cut, TCP can wait seconds to resend. A new connection does not.
                if self.client.connection.is_stuck(monotonic()):
                    break
            if self.client.is_done:
                link.send(self.client.leave())
        except asyncio.CancelledError:
            if not self._woke_or_fell_asleep.is_set():
                link.send(self.client.leave())
            raise
        finally:
            self._link = None

    def _tick(self) -> None:
        self.stop()
        self._step(self.client.tick(monotonic()) if self._link else [])

    def _step(self, packets: list[Packet]) -> None:
        now = monotonic()
        if self._link:
            self._link.listen_to(self.client.subscriptions)
            self._link.send(packets)
        if self.client.deputy_to_try:
            self._has_a_deputy_to_try.set()
        if self._alertness == "drowsy" and not self.client.is_shuffling:
            self.sleep()
        scene = self._scene_maker.scene(now)
        # A wall's welcome, and a refusal that comes before any room, change no scene.
        before, self._admission_state = self._admission_state, self.client.admission.state
        if scene != self._scene or self._admission_state != before:
            self._scene, changed, self._changed = scene, self._changed, asyncio.Event()
            changed.set()
            self.device.note_a_change()
        wake_at = min(
            self.client.wake_at(now) if self._link else inf, self._scene_maker.playback.wake_at
        )
        # An alarm that rings too early does no harm, and costs less than a new one a packet.
        if wake_at < (self._alarm.when() if self._alarm else inf):
            self.stop()
            # The loop's clock is `monotonic` too.
            self._alarm = asyncio.get_running_loop().call_at(wake_at, self._tick)

    async def welcomed(self, retry_policy: RetryPolicy) -> None:
        while not (self.client.turned_away or self._is_in):
            try:
                async with asyncio.timeout(WELCOME_SECONDS):
                    while not (self.client.turned_away or self._is_in):
                        await self._changed.wait()
            except TimeoutError:
                retry_policy.note_failure(self._why_no_welcome())
        if self.client.turned_away:
            raise refusal(self.client.turned_away)
        self.was_let_in = True

    def _why_no_welcome(self) -> TransientError:
        """Raises instead, if waiting longer would not help."""
        if self.client.host_misbehaves:
            raise Problem("This host says things that make no sense. Join another table.")
        if self.client.refusal:
            raise refusal("wait")
        return TransientError("The host does not answer. Move closer to the Wi-Fi, or ask them.")

    @property
    def _is_in(self) -> bool:
        scene = self._scene
        is_a_wall = self.client.admission.state == "welcomed" and self.client.me is None
        return bool(scene and (scene.myself or is_a_wall or scene.room.over or scene.adjourned))


@asynccontextmanager
async def visiting(
    way: "Dial | Route",
    introduction: Introduction,
    identity: Identity,
    plays: bool = True,
    password: str | None = None,
    retry_policy: RetryPolicy | None = None,
    wall: bool = False,
    code: str | None = None,
    team: str | None = None,
    extra_features: features.Features = (),
    collaborators: Collaborators = Collaborators(),  # noqa: B008
) -> AsyncIterator[Visit]:
    """Join an evening, and say goodbye on the way out.

    A host that knows of no walls lists one as a watcher.
    """
    hello = Hello(
        WALL_NAME if wall else identity.name,
        plays and not wall,
        password_token(introduction.evening_id, password) if password else None,
        (*(features.OF_A_BOT if identity.is_bot else features.OF_A_PERSON), *extra_features),
        laptop_token(introduction.evening_id, identity.laptop) if identity.laptop else None,
        wall=wall,
        code=code_token(introduction.evening_id, code) if code else None,
        team=team or "",
        device=None if wall or identity.is_bot else _device_of(identity, introduction),
    )
    client = Client(GuestKey(identity.secret), introduction, hello, monotonic())
    visit, deputy = Visit(client, way, identity, collaborators), collaborators.deputy
    try:
        async with (
            deputy.beside(visit.route, client) if deputy and visit.route else nullcontext(),
            alongside(visit.stay()) as staying,
        ):
            await visit.welcomed(retry_policy or RetryPolicy(SCRIPTS_WAIT))
            if code and not visit.scene.host_supports("codes"):
                raise Problem("This host runs an older pan-lan, with no codes. Leave out --code.")
            if team:
                _require_a_team(visit.scene)
            yield visit
            if visit.client.is_done:
                # It is already saying goodbye, which a cancel would cut short.
                await staying
    finally:
        visit.stop()
        visit.has_ended = True
        if visit.route:
            visit.route.stop()


def _require_a_team(scene: Scene) -> None:
    if not scene.host_supports("teams"):
        raise Problem("This host runs an older pan-lan, with no teams. Leave out --team.")
    if scene.myself and not scene.myself.team and len(scene.room.teams) >= MOST_TEAMS:
        raise refusal("no-team")


def _device_of(identity: Identity, introduction: Introduction) -> bytes:
    return device_token(introduction.evening_id, identity.shares_with or identity.secret)
