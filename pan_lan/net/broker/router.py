"""amqtt, set up to route between guarded sockets and the links of the host's own process."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from typing import Final

from amqtt.broker import Broker
from amqtt.session import Session

from pan_lan.net.broker.barrier import Barrier
from pan_lan.net.broker.guard import MOST_BACKLOG, GuardedReader, GuardedWriter
from pan_lan.net.broker.in_process import InProcessBroker
from pan_lan.net.link import MOST_WAITING
from pan_lan.protocol.topics import Packet
from pan_lan.runtime.tasks import alongside

_LISTENER: Final = "default"

_log = logging.getLogger(__name__)


class _AtMostOnceBroker(Broker):
    async def add_subscription(self, subscription: tuple[str, int], session: Session) -> int:
        """Deliver at QoS 0 only: above it, a reader that never acknowledges is queued for."""
        return await super().add_subscription((subscription[0], 0), session)


class Router:
    def __init__(self, in_process: InProcessBroker) -> None:
        self.broker = _AtMostOnceBroker(
            {
                # amqtt opens no socket for an external listener, but skips one with no `bind`.
                "listeners": {_LISTENER: {"type": "external", "bind": "127.0.0.1:0"}},
                "plugins": {"amqtt.plugins.authentication.AnonymousAuthPlugin": {}},
            }
        )
        self._barrier = Barrier(self.broker)
        self._outbox: asyncio.Queue[Packet] = asyncio.Queue()
        self._in_process = in_process
        in_process.outside = self

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self.broker.start()
        try:
            async with self._barrier.connected(_LISTENER), alongside(self._publish_posted()):
                yield
        finally:
            await self.broker.shutdown()

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """One connection, to its end."""
        client_id, answers = secrets.token_hex(8), GuardedWriter(writer)
        guarded = GuardedReader(reader, answers, client_id, self._pass_on, self._catch_up)
        try:
            await self.broker.external_connected(guarded, answers, _LISTENER)
        except Exception as why:
            # amqtt raises all sorts on malformed packets, and each costs only this connection.
            _log.debug("Dropped a connection: %r", why)
        finally:
            writer.transport.abort()
            await self._forget(client_id)

    async def flush(self) -> None:
        """Wait until all that this process has published is written to its readers."""
        await self._outbox.join()
        await self._barrier.wait()

    def post(self, packet: Packet) -> None:
        if self._outbox.qsize() < MOST_WAITING:
            self._outbox.put_nowait(packet)

    async def _publish_posted(self) -> None:
        for published in count(1):
            await self.broker.internal_message_broadcast(*await self._outbox.get())
            self._outbox.task_done()
            if published % MOST_BACKLOG == 0:
                await self._barrier.wait()

    async def _pass_on(self, packet: Packet) -> None:
        """What a socket published. The host has its turn before the next, so none piles up."""
        self._in_process.deliver(packet)
        await asyncio.sleep(0)
        # Nearly all of it is for the host alone, and amqtt would try every guest's filter on it.
        filters = self.broker.subscriptions
        if packet.topic in filters or any("+" in each or "#" in each for each in filters):
            await self.broker.internal_message_broadcast(*packet)

    async def _catch_up(self) -> None:
        self._forget_unused_filters()
        await self._barrier.wait()

    async def _forget(self, client_id: str) -> None:
        """amqtt drops a disconnected session within a second, but not one that ended in error."""
        if client_id in self.broker.sessions:
            session, handler = self.broker.sessions[client_id]
            await handler.stop()
            session.transitions.disconnect()
        self._forget_unused_filters()

    def _forget_unused_filters(self) -> None:
        """amqtt keeps for ever one that its last subscriber gave up."""
        subscriptions = self.broker.subscriptions
        for unused in [topic for topic, readers in subscriptions.items() if not readers]:
            del subscriptions[unused]
