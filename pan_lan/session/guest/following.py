"""Trying the deputy while the host is silent, and staying there once it hosts."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Final
from weakref import WeakSet

from pan_lan.client.client import Client
from pan_lan.net import mqtt
from pan_lan.net.address import Address
from pan_lan.net.discovery.redial import Redialer
from pan_lan.net.link import Link, Unreachable
from pan_lan.net.places import address_of
from pan_lan.protocol.limits import HEARTBEAT, SILENCE
from pan_lan.protocol.room import Room
from pan_lan.protocol.topics import Packet
from pan_lan.session.invitation import Invitation, web_url

RETRY_AFTER: Final = 0.3


class Route(Redialer):
    """The way to an evening, whichever computer hosts it."""

    def __init__(self, address: Address, evening_id: str, bind: str) -> None:
        super().__init__(address, evening_id, bind)
        self.followed_to: int | None = None
        """The epoch of the last deputy that it has led to."""
        self._twins = WeakSet([self])

    def twin(self) -> "Route":
        """For another guest on this device. When either finds a new host, both go there.

        One that has yet to hear the room does not know of any deputy to try.
        """
        twin = Route(self.address, self._evening_id, self._bind)
        twin.followed_to, twin._twins = self.followed_to, self._twins
        self._twins.add(twin)
        return twin

    def next_page(self, room: Room) -> tuple[str | None, bool]:
        """For a phone: the deputy's page, and whether the evening is hosted there already."""
        if room.takeover and room.takeover.epoch == self.followed_to and room.web_port:
            return self.invitation(room).web, True
        place = room.deputy.place if room.deputy else None
        address = address_of(place, self.address) if place else None
        return web_url(address.host, place.web_port) if place and address else None, False

    def invitation(self, room: Room) -> Invitation:
        return Invitation(self.address.short, web_url(self.address.host, room.web_port))

    async def try_the_deputy(self, client: Client, hear: Callable[[Packet], None]) -> bool:
        """True once it has taken over, and False once there is no more need to try."""
        while place := client.deputy_to_try:
            if address := address_of(place, self.address):
                with suppress(Unreachable):
                    async with mqtt.dial(address, client.subscriptions) as link:
                        if await _has_taken_over(client, link, hear):
                            for route in self._twins:
                                route.move_to(address)
                                route.followed_to = client.heard.epoch
                            return True
            await asyncio.sleep(RETRY_AFTER)
        return False


async def _has_taken_over(client: Client, link: Link, hear: Callable[[Packet], None]) -> bool:
    """A deputy that only stands by says nothing, so a dead link is known by its age alone."""
    epoch, place = client.heard.epoch, client.deputy_to_try
    call_at, until = 0.0, monotonic() + 2 * SILENCE
    while client.deputy_to_try == place and (now := monotonic()) < until:
        if now >= call_at:
            link.send([client.call()])
            call_at = now + HEARTBEAT
        if (packet := await link.receive(call_at - now)) and client.heard.epoch == epoch:
            hear(packet)
            if client.heard.epoch > epoch:
                return True
    return False
