"""Joining a table on the network."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from pan_lan.net import mqtt
from pan_lan.net.address import Address
from pan_lan.net.finding import the_table_at
from pan_lan.net.visit import Invitation, Visit, visiting
from pan_lan.store.identity import Identity


@asynccontextmanager
async def joining(
    address: Address, identity: Identity, plays: bool = True, password: str | None = None
) -> AsyncIterator[Visit]:
    dial = partial(mqtt.dial, address)
    table = await the_table_at(dial, address)
    async with visiting(dial, table, identity, plays, password) as visit:
        visit.invitation = lambda: Invitation(address.short)
        yield visit
