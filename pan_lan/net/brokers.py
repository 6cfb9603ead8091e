"""The broker that `--broker` names, started if it is ours to start."""

import ipaddress
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from pan_lan.net.address import Address, parse_address
from pan_lan.net.interfaces import EVERY_INTERFACE, reachable_address
from pan_lan.problem import Problem


@dataclass(frozen=True)
class Broker:
    own_way: Address
    """How the host's process reaches it."""
    bind: str | None = None
    """What it listens on, if it is ours."""

    def for_guests(self, table: str) -> Address:
        """Worked out afresh each time, since a laptop's address can change."""
        host = reachable_address(self.bind) if self.bind else self.own_way.host
        return replace(self.own_way, host=host, table=table, username=None, password=None)


@asynccontextmanager
async def open_broker(choice: str, bind: str, port: int | None) -> AsyncIterator[Broker]:
    if choice.strip().lower() != "embedded":
        yield Broker(parse_address(choice))
        return
    from pan_lan.net.embedded import embedded_broker

    async with embedded_broker(bind, port) as port:
        own_host = {EVERY_INTERFACE: "127.0.0.1", "::": "::1"}.get(bind, bind)
        yield Broker(Address(own_host, port), bind)


def parse_bind(typed: str | None) -> str:
    text = (typed or "").strip().strip("[]").lower() or EVERY_INTERFACE
    try:
        return "127.0.0.1" if text == "localhost" else str(ipaddress.ip_address(text))
    except ValueError as why:
        raise Problem(
            '"{typed}" is no IP address to bind to. Give one of this computer\'s, or leave it out.',
            typed=typed,
        ) from why
