"""Joining an evening on the network. Each step is retried until the retry policy gives up."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager
from functools import partial
from itertools import count
from typing import NamedTuple, TypeVar

from pan_lan.net import mqtt
from pan_lan.net.address import Address, is_loopback, parse_bind
from pan_lan.net.discovery.nearby import (
    Nearby,
    discovery_is_off,
    looks_around,
    no_network,
    none_nearby,
)
from pan_lan.net.discovery.on_broker import the_evening_at
from pan_lan.net.interfaces import interfaces
from pan_lan.net.link import NoAnswer, TransientError, back_off
from pan_lan.net.probe import NoSuchName
from pan_lan.protocol.wire import Introduction
from pan_lan.runtime.retry_policy import SCRIPTS_WAIT, RetryPolicy
from pan_lan.session.guest.following import Route
from pan_lan.session.guest.visit import Collaborators, Visit, visiting
from pan_lan.store.identity import Identity

T = TypeVar("T")


class Found(NamedTuple):
    """An evening that has answered, and that has not yet been told who we are."""

    address: Address
    introduction: Introduction

    def route(self, bind: str) -> Route:
        """`bind` says where to look for the evening, should its address change."""
        return Route(self.address, self.introduction.evening_id, bind)


async def look_nearby(bind: str, retry_policy: RetryPolicy) -> list[Nearby]:
    """At least one evening."""

    async def look() -> list[Nearby]:
        async with aclosing(looks_around(bind)) as looks:
            async for evenings in looks:
                if evenings:
                    return evenings
                retry_policy.note_failure(none_nearby())
        raise none_nearby()

    if is_loopback(bind):
        raise discovery_is_off()
    return await _retry(look, retry_policy)


async def find(address: Address, bind: str, retry_policy: RetryPolicy) -> Found:
    async def ask() -> Introduction:
        try:
            return await the_evening_at(partial(mqtt.dial, address), address)
        except (NoAnswer, NoSuchName) as why:
            # With the Wi-Fi still coming up, neither says anything about the address.
            if not (is_loopback(bind) or is_loopback(address.host) or interfaces()):
                raise no_network() from why
            raise

    return Found(address, await _retry(ask, retry_policy))


@asynccontextmanager
async def joining(
    address: Address,
    identity: Identity,
    plays: bool = True,
    password: str | None = None,
    bind: str | None = None,
    retry_policy: RetryPolicy | None = None,
    team: str | None = None,
) -> AsyncIterator[Visit]:
    """Both steps, for a guest who has nothing to be asked between them."""
    bind, retry_policy = parse_bind(bind), retry_policy or RetryPolicy(SCRIPTS_WAIT)
    found = await find(address, bind, retry_policy)
    route = found.route(bind)
    collaborators = Collaborators(route.invitation)
    async with visiting(
        route,
        found.introduction,
        identity,
        plays,
        password,
        retry_policy,
        team=team,
        collaborators=collaborators,
    ) as visit:
        yield visit


async def _retry(attempt: Callable[[], Awaitable[T]], retry_policy: RetryPolicy) -> T:
    failures = count(1)
    while True:
        try:
            result = await attempt()
        except TransientError as why:
            retry_policy.note_failure(why)
            await back_off(next(failures))
        else:
            retry_policy.note_progress()
            return result
