"""A broker within one process, for solo play: it opens no socket at all."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from fnmatch import fnmatchcase

from pan_lan.net.link import Link
from pan_lan.protocol.topics import Packet


class Switchboard:
    def __init__(self) -> None:
        self._links: dict[Link, list[str]] = {}

    @asynccontextmanager
    async def dial(self, topics: Sequence[str]) -> AsyncIterator[Link]:
        link = Link(self._publish)
        self._links[link] = [topic.replace("+", "*") for topic in topics]
        try:
            yield link
        finally:
            del self._links[link]

    def _publish(self, packet: Packet) -> None:
        for link, patterns in self._links.items():
            if any(fnmatchcase(packet.topic, pattern) for pattern in patterns):
                link.deliver(packet)
