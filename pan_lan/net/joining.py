"""Joining a table on the network."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from pan_lan.net import mqtt
from pan_lan.net.address import Address, parse_bind
from pan_lan.net.finding import the_table_at
from pan_lan.net.invitation import Invitation, web_url
from pan_lan.net.nearby.following import Trail
from pan_lan.net.visit import Visit, visiting
from pan_lan.store.identity import Identity


@asynccontextmanager
async def joining(
    address: Address,
    identity: Identity,
    plays: bool = True,
    password: str | None = None,
    bind: str | None = None,
) -> AsyncIterator[Visit]:
    """`bind` says where to look for the table, should its address change."""
    table = await the_table_at(partial(mqtt.dial, address), address)
    trail = Trail(address, table.id, parse_bind(bind))
    try:
        async with visiting(trail.dial, table, identity, plays, password) as visit:
            visit.invitation = lambda: Invitation(
                trail.address.short, web_url(trail.address.host, visit.scene.room.web_port)
            )
            yield visit
    finally:
        trail.stop()
