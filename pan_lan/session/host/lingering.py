"""A host's wait, after the end or a hand-over, for the guests who were away then."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from pan_lan.host.state.evening import Member
from pan_lan.host.state.presence import Presence
from pan_lan.net.link import Unreachable, back_off
from pan_lan.protocol import topics, wire
from pan_lan.protocol.limits import HEARTBEAT
from pan_lan.runtime.processes.signals import heed_another_signal
from pan_lan.runtime.tasks import alongside, to_the_end
from pan_lan.session.host.hosting import Hosted

# A guest who has just been heard is told of the end by one of the next heartbeats.
LAST_NEWS_SECONDS: Final = 3 * HEARTBEAT
LOOK_EVERY: Final = 0.25
# Longer than a router takes to restart.
LINGER_FOR_A_DEPUTY: Final = 120.0

# Called once the host's work is done, with the names of the guests that it stays on for.
OnLingering = Callable[[list[str]], None]


async def host_and_linger(hosted: Hosted, seconds: float, on_lingering: OnLingering) -> None:
    try:
        await hosted.host_loop.closed.wait()
    except asyncio.CancelledError:
        if not (seconds and await _hands_over(hosted)):
            raise
    if not seconds:
        return
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            if hosted.host_loop.host.evening.has_another_host:
                await _let_the_others_move(hosted)
            if awaited := _awaited(hosted):
                on_lingering([guest.name for guest in awaited])
                await _wait_for_them(hosted)


def deputy_missed_the_end(hosted: Hosted) -> bool:
    """If the guests missed it too, as in an outage, that deputy would take over and play on."""
    controller = hosted.host_loop.host.controller
    evening = controller.evening
    return evening.phase == "over" and bool(evening.deputy) and not controller.deputy.is_up_to_date


async def _hands_over(hosted: Hosted) -> bool:
    """A signal is how a headless host is told to hand over, so it takes another to end the wait."""
    host_loop, task = hosted.host_loop, asyncio.current_task()
    await to_the_end(host_loop.say_farewell())
    if not (task and host_loop.host.evening.has_another_host):
        return False
    task.uncancel()
    heed_another_signal()
    await host_loop.closed.wait()
    return True


def _awaited(hosted: Hosted) -> list[Member]:
    """A guest who hears of the end says goodbye. After a hand-over, only a page can help anyone."""
    controller = hosted.host_loop.host.controller
    evening, presence = controller.evening, controller.presence
    silent = [guest for guest in evening.guests if not _has_left(guest, presence)]
    if evening.has_another_host and hosted.web_port:
        return [guest for guest in silent if guest.id not in hosted.forwarder.arrived]
    return silent if evening.phase == "over" else []


def _has_left(guest: Member, presence: Presence) -> bool:
    """A goodbye is stored only at the next tick, and the end may come first."""
    return guest.said_goodbye or presence.of(guest).has_left


async def _let_the_others_move(hosted: Hosted) -> None:
    """Until the new host has said who came, those who are here cannot be told from the away."""
    for _ in range(round(LAST_NEWS_SECONDS / LOOK_EVERY)):
        if _awaited(hosted):
            await asyncio.sleep(LOOK_EVERY)


async def _wait_for_them(hosted: Hosted) -> None:
    heard: set[bytes] = set()
    async with alongside(_listen(hosted, heard)):
        while any(guest.key not in heard for guest in _awaited(hosted)):  # noqa: ASYNC110
            await asyncio.sleep(LOOK_EVERY)
    await asyncio.sleep(LAST_NEWS_SECONDS)


async def _listen(hosted: Hosted, heard: set[bytes]) -> None:
    """The host itself reads no request after the end, so that nothing can change."""
    host, failures = hosted.host_loop.host, 0
    while host.evening.phase == "over":
        with suppress(Unreachable):
            async with hosted.broker.dial([topics.requests(host.key.evening_id)]) as link:
                failures = 0
                while True:
                    with suppress(wire.Garbled):
                        if packet := await link.receive(HEARTBEAT):
                            key, _envelope = wire.open_envelope(host.box_with, packet.payload)
                            heard |= {key} if host.evening.guest(key) else set()
        failures += 1
        await back_off(failures)
