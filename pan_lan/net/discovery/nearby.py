"""The evenings nearby, as their announcements describe them."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from math import inf
from random import Random
from time import monotonic
from typing import Final, NamedTuple

from pan_lan.net.address import Address, is_loopback
from pan_lan.net.discovery import mdns
from pan_lan.net.discovery.announcement import Announcement
from pan_lan.net.discovery.asking import GONE_AFTER, QuerySchedule
from pan_lan.net.discovery.multicast import multicast_echoes
from pan_lan.net.interfaces import Interface, interfaces, nearest
from pan_lan.net.link import TransientError
from pan_lan.net.local_network import raise_if_denied
from pan_lan.protocol.news import EveningNotice
from pan_lan.runtime.console.shell import command
from pan_lan.runtime.problem import Problem
from pan_lan.runtime.tasks import in_background

# However many announcements a stranger sends, the list changes ten times a second.
POLL_EVERY: Final = 0.1
CHECK_MULTICAST_AFTER: Final = 1.0
MOST_NEARBY: Final = 100
# A responder that has just answered somebody else holds its next answer back for a second.
ALL_ANSWER_IN: Final = 1.6
SEARCH_SECONDS: Final = 3.0


class Nearby(NamedTuple):
    address: Address
    name: str
    players: int
    seats: int
    playing: bool
    password: bool
    locked: bool
    entrants: int | None = None
    """How many play, at an evening of several tables."""
    closed: bool = False
    """A newcomer would get no game."""

    @classmethod
    def at(cls, address: Address, said: Announcement | EveningNotice) -> "Nearby":
        return cls(address, *(getattr(said, field) for field in cls._fields[1:]))


class Sightings:
    """The latest word of each evening, for as long as it is fresh."""

    def __init__(self) -> None:
        self._heard: dict[str, tuple[float, Announcement]] = {}

    def hear(self, announcement: Announcement, goodbye: bool, now: float) -> None:
        if goodbye:
            self._heard.pop(announcement.evening_id, None)
        elif announcement.evening_id in self._heard or len(self._heard) < MOST_NEARBY:
            self._heard[announcement.evening_id] = now, announcement

    def heard_at(self) -> list[float]:
        return [at for at, _announcement in self._heard.values()]

    def evenings(self, own: list[Interface], now: float) -> list[Nearby]:
        self._heard = {id_: word for id_, word in self._heard.items() if now - word[0] < GONE_AFTER}
        evenings = (_nearby(announcement, own) for _, announcement in self._heard.values())
        return sorted(
            evenings, key=lambda evening: (evening.name.casefold(), evening.address.evening_id)
        )


async def evenings_nearby(bind: str) -> AsyncGenerator[list[Nearby], None]:
    """The whole list, each time that it changes from the empty one it starts as."""
    shown: list[Nearby] = []
    async with aclosing(_lists(bind)) as lists:
        async for evenings in lists:
            if evenings != shown:
                shown = evenings
                yield evenings


async def look_around(bind: str) -> list[Nearby]:
    async with aclosing(looks_around(bind)) as looks:
        return await anext(looks, [])


async def looks_around(bind: str) -> AsyncGenerator[list[Nearby], None]:
    """List after list, each taken once every evening has had the time to answer."""
    began = None
    async with aclosing(_lists(bind)) as lists:
        async for evenings in lists:
            began = began or monotonic()
            if monotonic() - began >= (ALL_ANSWER_IN if evenings else SEARCH_SECONDS):
                yield evenings
                began = None


async def _lists(bind: str) -> AsyncGenerator[list[Nearby], None]:
    """The first comes as soon as the first question has gone out."""
    if is_loopback(bind):
        return
    sightings = Sightings()
    while own := interfaces(bind):
        try:
            async with aclosing(_watch(bind, own, sightings)) as lists:
                async for evenings in lists:
                    yield evenings
        except OSError as why:
            raise_if_denied(why)
            raise _blocked() from why
    yield []
    raise no_network()


async def _watch(
    bind: str, own: list[Interface], sightings: Sightings
) -> AsyncGenerator[list[Nearby], None]:
    """Ask and listen for as long as this computer's addresses stay the same."""

    def hear(announcement: Announcement, goodbye: bool) -> None:
        sightings.hear(announcement, goodbye, monotonic())

    async with mdns.listener([each.ip for each in own], hear) as ask:
        asking, check_at = QuerySchedule(monotonic(), Random()), monotonic() + CHECK_MULTICAST_AFTER
        while interfaces(bind) == own:
            evenings = sightings.evenings(own, now := monotonic())
            if asking.is_due(sightings.heard_at(), now):
                ask()
            yield evenings
            if now >= check_at:
                check_at = inf
                if not evenings:
                    await _check_multicast(own)
            await asyncio.sleep(POLL_EVERY)


async def _check_multicast(own: list[Interface]) -> None:
    if not any(await asyncio.gather(*(in_background(multicast_echoes, i.ip) for i in own))):
        raise _blocked()


def no_network() -> TransientError:
    return TransientError(
        "This computer is on no network, so it sees no table. Join the host's Wi-Fi."
    )


def none_nearby() -> TransientError:
    return TransientError(
        "No table answers nearby. Some Wi-Fi networks block multicast: type the address that the "
        "host's screen shows, or run {command}.",
        command=command("doctor"),
    )


def discovery_is_off() -> Problem:
    return Problem(
        "Binding to loopback turns discovery off. Give the address that the host's screen shows."
    )


def _blocked() -> Problem:
    return Problem(
        "This computer blocks multicast, so it cannot see tables nearby. Type the address that "
        "the host's screen shows, or allow UDP port 5353 in the firewall."
    )


def _nearby(said: Announcement, own: list[Interface]) -> Nearby:
    return Nearby.at(Address(nearest(said.hosts, own), said.port, said.evening_id, said.tls), said)
