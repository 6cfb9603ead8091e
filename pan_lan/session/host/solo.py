"""A table with no network: one person against bots, or several who pass the laptop round."""

import secrets
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager, nullcontext

from pan_lan.host.host import Host
from pan_lan.host.people.lobby import add_bots
from pan_lan.host.state.evening import Evening
from pan_lan.net.broker.in_process import InProcessBroker
from pan_lan.net.link import Dial
from pan_lan.protocol.keys import GuestKey
from pan_lan.protocol.room import Settings
from pan_lan.protocol.topics import WHO, Packet
from pan_lan.protocol.wire import Introduction
from pan_lan.runtime.tasks import alongside
from pan_lan.session.guest.sharers import visiting_together
from pan_lan.session.guest.visit import Collaborators, Visit
from pan_lan.session.host.host_loop import HostLoop, serving
from pan_lan.store.identity import Identity

GuestRivals = Callable[[Dial, Introduction], Coroutine[None, None, None]]
"""Fills the other seats with guests, and plays them until it is cancelled."""


@asynccontextmanager
async def playing_solo(
    name: str, settings: Settings, rivals: str | GuestRivals | None, sharers: Sequence[str] = ()
) -> AsyncIterator[Visit]:
    """The same host and client as on a network, joined within this process.

    `rivals` is usually a level of the host's own bots, or None for a mix.
    """
    identity = Identity(secrets.token_bytes(32), name)
    evening = Evening(secrets.token_bytes(32), name, settings, GuestKey(identity.secret).public)
    if not callable(rivals):
        evening = add_bots(evening, settings.seats - 1 - len(sharers), rivals)
    host, broker = Host(evening, deals_unasked=1), InProcessBroker()

    def skip_time(seconds: float) -> None:
        if dealer := host.controller.runners[0].dealer:
            dealer.fast_forward(seconds)
            # Any packet has the host look at its clocks again.
            broker.publish(Packet(WHO, b""))

    alone = Collaborators(skip_time=skip_time)
    async with (
        serving(HostLoop(host, broker.dial, journal=None)),
        visiting_together(
            broker.dial, host.introduction(), identity, sharers, collaborators=alone
        ) as visit,
        alongside(rivals(broker.dial, host.introduction())) if callable(rivals) else nullcontext(),
    ):
        yield visit
