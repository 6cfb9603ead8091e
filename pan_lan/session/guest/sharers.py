"""Bringing more people into an evening on one device, each as a guest with a key of their own."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from hashlib import sha256
from typing import TYPE_CHECKING

from pan_lan.client.scene import Scene
from pan_lan.client.sharer_names import new_name, require_a_place
from pan_lan.protocol.features import SAME_KEY, Features
from pan_lan.protocol.text import lookalike
from pan_lan.protocol.wire import Introduction
from pan_lan.runtime.problem import Problem
from pan_lan.runtime.retry_policy import SCRIPTS_WAIT, RetryPolicy
from pan_lan.runtime.tasks import task_group
from pan_lan.session.guest.device import Device
from pan_lan.session.guest.visit import Collaborators, Visit, visiting
from pan_lan.store.identity import Identity

if TYPE_CHECKING:
    from pan_lan.net.link import Dial
    from pan_lan.session.guest.following import Route


@asynccontextmanager
async def visiting_together(
    way: "Dial | Route",
    introduction: Introduction,
    identity: Identity,
    names: Sequence[str] = (),
    plays: bool = True,
    password: str | None = None,
    retry_policy: RetryPolicy | None = None,
    code: str | None = None,
    team: str | None = None,
    extra_features: Features = (),
    collaborators: Collaborators = Collaborators(),  # noqa: B008
) -> AsyncIterator[Visit]:
    """As `visiting`, with the people of these `names` and those whom the host remembers here.

    Nothing is handed out until all are in, or a screen would show the first one's hand uncovered.
    """
    device, refusal = Device(), None
    async with AsyncExitStack() as stack:
        try:
            await stack.enter_async_context(
                visiting(
                    way,
                    introduction,
                    identity,
                    plays,
                    password,
                    retry_policy,
                    code=code,
                    team=team,
                    extra_features=extra_features,
                    collaborators=collaborators._replace(device=device),
                )
            )
        except Problem as why:
            # The device's first seat may have moved or been removed, while the others played on.
            client = device.opening_visit.client
            if not (client.turned_away and client.admission.sharers):
                raise
            refusal = why
        tasks = await stack.enter_async_context(task_group())
        sharers = _Sharers(device, identity, password, team, tasks, retry_policy)
        await sharers.bring_in(names)
        if refusal and not device.visits:
            raise refusal
        device.add_a_player = sharers.add
        yield device.first
        sharers.send_home()


class _Sharers:
    def __init__(
        self,
        device: Device,
        identity: Identity,
        password: str | None,
        team: str | None,
        tasks: asyncio.TaskGroup,
        retry_policy: RetryPolicy | None,
    ) -> None:
        self._device = device
        self._identity = identity
        self._password = password
        self._team = team
        self._tasks = tasks
        self._retry_policy = retry_policy
        self._stays: set[asyncio.Task[None]] = set()
        self._arriving: list[str] = []

    async def bring_in(self, names: Sequence[str]) -> None:
        """A name may be that of someone who is remembered, as it was or as they have changed it."""
        for name in self._device.opening_visit.client.admission.sharers:
            self._start(name, self._retry_policy, asks_for_a_seat=False)
        await self._until_all_are_in()
        if not self._device.visits or self._device.first.scene.room.over:
            return
        back = [visit for visit in self._device.visits if visit is not self._device.opening_visit]
        for name in names:
            try:
                if lookalike(name) not in map(lookalike, self._names(back)):
                    self._start(self._accepted(name), self._retry_policy)
            except Problem as why:
                self._tell(name, why)
        await self._until_all_are_in()

    def add(self, typed: str) -> None:
        self._start(self._accepted(typed), RetryPolicy(SCRIPTS_WAIT))

    def send_home(self) -> None:
        for stay in self._stays:
            stay.cancel()

    def _accepted(self, typed: str) -> str:
        visits = self._device.visits
        if _would_be_parted(visits[0].scene):
            raise _host_is_too_old()
        players = sum(visit.scene.wants_a_seat for visit in visits) + len(self._arriving)
        require_a_place(len(visits) + len(self._arriving))
        require_a_place(players, visits[0].scene.room.settings.seats)
        return new_name(typed, self._names(visits) + self._arriving)

    def _names(self, visits: Sequence[Visit]) -> list[str]:
        """A key follows from the name that its guest came with, so that name stays taken."""
        came_as = [visit.client.admission.hello.name for visit in visits]
        return came_as + [visit.scene.myself.name for visit in visits if visit.scene.myself]

    def _start(self, name: str, retry: RetryPolicy | None, asks_for_a_seat: bool = True) -> None:
        self._arriving.append(name)
        self._stays.add(stay := self._tasks.create_task(self._stay(name, retry, asks_for_a_seat)))
        stay.add_done_callback(self._stays.discard)

    async def _until_all_are_in(self) -> None:
        async for _change in self._device.changes():
            if not self._arriving:
                return

    async def _stay(self, name: str, retry: RetryPolicy | None, asks_for_a_seat: bool) -> None:
        device = self._device
        beside = device.first if device.visits else device.opening_visit
        way, collaborators = beside.for_a_companion()
        try:
            async with AsyncExitStack() as stack:
                arrival = visiting(
                    way,
                    beside.client.introduction,
                    self._identity_of(name),
                    password=self._password,
                    retry_policy=retry,
                    team=self._team,
                    extra_features=(SAME_KEY,),
                    collaborators=collaborators,
                )
                try:
                    visit = await stack.enter_async_context(arrival)
                finally:
                    self._arriving.remove(name)
                    device.note_a_change()
                if asks_for_a_seat:
                    visit.want_to_play(True)
                await self._until_out(visit)
        except Problem as why:
            self._tell(name, why)
        device.forget_the_others_who_are_out()

    async def _until_out(self, visit: Visit) -> None:
        async for scene in visit.scenes():
            if visit.client.is_out:
                return
            if visit is not self._device.first and _would_be_parted(scene):
                visit.leave_the_device()
                raise _host_is_too_old()

    def _identity_of(self, name: str) -> Identity:
        """The same name finds the same key, so a device stores nothing about those who share it."""
        own = self._identity
        if lookalike(name) == lookalike(own.name):
            return own
        secret = sha256(b"pan-lan sharer" + own.secret + lookalike(name).encode()).digest()
        return Identity(secret, name, shares_with=own.secret)

    def _tell(self, name: str, why: Problem) -> None:
        self._device.troubles.append(Problem("{name} cannot play here. {why}", name=name, why=why))
        self._device.note_a_change()


def _would_be_parted(scene: Scene) -> bool:
    """An older host would send the people of one device to different tables."""
    return bool(scene.room.rounds) and not scene.host_supports("sharing")


def _host_is_too_old() -> Problem:
    return Problem(
        "The host's pan-lan is too old for a shared device at several tables. "
        "Use a device each, or ask the host to upgrade."
    )
