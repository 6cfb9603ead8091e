"""Finding out what is at an address, before the MQTT library is sent there.

The library connects in a thread that cannot be cut short, and tells no failure from another.
"""

import asyncio
import socket
import ssl
from contextlib import closing, suppress
from functools import partial
from typing import Final

from pan_lan.net.address import Address
from pan_lan.net.link import NoAnswer, NobodyThere
from pan_lan.net.local_network import raise_if_denied
from pan_lan.net.racing import race
from pan_lan.net.tls import handshake_failed
from pan_lan.runtime.console.shell import command
from pan_lan.runtime.system import REFUSAL_SECONDS
from pan_lan.runtime.tasks import in_background

LOOKUP_SECONDS: Final = 2.0
# Long enough for the answer to TCP's own second try, which it makes after a second.
PROBE_SECONDS: Final = max(1.2, REFUSAL_SECONDS)
PROBE_EVERY: Final = 0.3
HANDSHAKE_SECONDS: Final = 2.0

# MQTT's CONNECT, with a clean session and no name, and the first byte of its answer.
_CONNECT, _CONNACK = b"\x10\x0c\x00\x04MQTT\x04\x02\x00\x00\x00\x00", b"\x20"


class NoSuchName(NobodyThere):
    pass


async def probe(address: Address, tls: ssl.SSLContext | None = None) -> str:
    """The IP address that answers."""
    failures: list[NobodyThere] = []
    for ip in await _look_up(address):
        try:
            await race(partial(_probe_at, ip, address, tls), PROBE_EVERY)
        except NobodyThere as why:
            failures.append(why)
        else:
            return ip
    # A refusal says more than silence does.
    raise min(failures, key=lambda why: isinstance(why, NoAnswer))


async def speaks_something_else(ip: str, port: int) -> bool:
    """Whether it answers, and not in MQTT. Silence proves nothing on a link that loses packets."""
    with suppress(OSError):
        async with asyncio.timeout(PROBE_SECONDS):
            reader, writer = await asyncio.open_connection(ip, port)
            with closing(writer):
                # The blank line is for what answers only whole lines, as a web server does.
                writer.write(_CONNECT + b"\r\n\r\n")
                return await reader.read(1) not in (_CONNACK, b"")
    return False


async def _look_up(address: Address) -> list[str]:
    ask = partial(socket.getaddrinfo, address.host, address.port, type=socket.SOCK_STREAM)
    try:
        async with asyncio.timeout(LOOKUP_SECONDS):
            found = await in_background(ask)
    except TimeoutError as why:
        raise NoAnswer(
            "Nothing answers to the name {host}. Type the numbers that the host's screen shows.",
            host=address.host,
        ) from why
    except OSError as why:
        raise NoSuchName(
            "No computer is called {host} here. Type the numbers that the host's screen shows.",
            host=address.host,
        ) from why
    ipv4_first = sorted(found, key=lambda each: each[0] != socket.AF_INET)
    return [str(place[0]) for *_, place in ipv4_first[:2]]


async def _probe_at(ip: str, address: Address, tls: ssl.SSLContext | None) -> None:
    try:
        async with asyncio.timeout(PROBE_SECONDS):
            _reader, writer = await asyncio.open_connection(ip, address.port)
    except ConnectionRefusedError as why:
        raise NobodyThere(
            "No table is open at {address}. Check the address on the host's screen.",
            address=address,
        ) from why
    except OSError as why:
        raise_if_denied(why)
        raise NoAnswer(
            "{address} does not answer. Check that you are on the host's Wi-Fi, or run {command}.",
            address=address,
            command=command("doctor"),
        ) from why
    with closing(writer):
        if tls:
            try:
                async with asyncio.timeout(HANDSHAKE_SECONDS):
                    await writer.start_tls(tls, server_hostname=address.host)
            except OSError as why:
                raise handshake_failed(address, why) from why
