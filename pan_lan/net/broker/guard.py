"""What stands between a stranger's socket and amqtt, which bounds nothing by itself."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from typing import Final

from amqtt.adapters import ReaderAdapter, WriterAdapter

from pan_lan.protocol.limits import LARGEST_PACKET
from pan_lan.protocol.topics import Packet

CONNECT_SECONDS: Final = 5.0
# Half as long again as the 60 s keep-alive that most MQTT libraries start with.
IDLE_SECONDS: Final = 90.0
MOST_UNSENT: Final = 256 * 1024
# Of those that a connection holds at one time.
MOST_FILTER_BYTES: Final = 1024
MOST_BACKLOG: Final = 32

_CONNECT, _PUBLISH, _PUBACK, _DISCONNECT = 1, 3, 4, 14
_SUBSCRIBE, _SUBACK, _UNSUBSCRIBE, _UNSUBACK = 8, 9, 10, 11
_MQTT_3_1_1 = b"\x00\x04MQTT\x04"
_QOS_1, _QOS_2 = 0b010, 0b100


def plain_connect(client_id: str) -> bytes:
    """The CONNECT of a clean session with no will and no keep-alive."""
    body = _MQTT_3_1_1 + b"\x02\x00\x00" + len(client_id).to_bytes(2) + client_id.encode()
    return bytes([_CONNECT << 4, len(body)]) + body


def _filters(body: bytes, with_qos: bool) -> Iterator[bytes]:
    """Those that follow a packet's id, each with the two bytes of its length."""
    start = 2
    while start < len(body):
        end = start + 2 + int.from_bytes(body[start : start + 2])
        yield body[start:end]
        start = end + with_qos


def _published(flags: int, body: bytes) -> tuple[Packet, bytes]:
    """What a PUBLISH holds, and the id to acknowledge it by, which is empty at QoS 0."""
    if flags & _QOS_2:
        raise ConnectionError("QoS 2 keeps state for each message")
    topic_end = 2 + int.from_bytes(body[:2])
    id_end = topic_end + (2 if flags & _QOS_1 else 0)
    topic = body[2:topic_end].decode()
    if id_end > len(body) or topic[:1] in ("", "$") or "#" in topic or "+" in topic:
        raise ConnectionError("no topic to publish on")
    return Packet(topic, body[id_end:]), body[topic_end:id_end]


class GuardedReader(ReaderAdapter):
    """Hands amqtt whole packets that passed inspection, and then the end of the stream.

    A message goes to `publish` instead, bare: amqtt would parse it again, and keep it if asked to.
    """

    def __init__(
        self,
        socket: asyncio.StreamReader,
        writer: "GuardedWriter",
        client_id: str,
        publish: Callable[[Packet], Awaitable[None]],
        catch_up: Callable[[], Awaitable[None]],
    ) -> None:
        """`client_id` replaces the one that is asked for, so that nobody can claim another's.

        `catch_up` waits until amqtt has dealt with the packets that it was handed.
        """
        self._socket = socket
        self._writer = writer
        self._client_id = client_id
        self._publish = publish
        self._catch_up = catch_up
        self._passed = b""
        self._connected = self._ended = False
        self._packets = 0
        self._filters: set[bytes] = set()

    async def read(self, n: int = -1) -> bytes:
        while n and not self._passed and not self._ended:
            try:
                self._passed = await self._inspected(*await self._next_packet())
            except (OSError, UnicodeDecodeError, asyncio.IncompleteReadError):
                self._ended = True
        data, self._passed = self._passed[:n], self._passed[n:]
        if len(data) < n:
            # Also when a packet claims more than it holds, which must not eat into the next.
            self._ended = True
            raise asyncio.IncompleteReadError(data, n)
        return data

    def feed_eof(self) -> None:
        self._ended = True

    async def _next_packet(self) -> tuple[bytes, bytes]:
        self._packets += 1
        if self._packets == 2:
            # amqtt waits for ever on a connection that ends before its session has fully started.
            await self._catch_up()
        elif self._packets % MOST_BACKLOG == 0:
            # Not reading slows the sender down: a flood waits in its own buffers, not in ours.
            await self._catch_up()
        async with asyncio.timeout(IDLE_SECONDS if self._connected else CONNECT_SECONDS):
            # amqtt queues a change of subscriptions apart, where a publish would overtake it.
            await self._writer.has_acknowledged.wait()
            head = await self._socket.readexactly(2)
            while head[-1] & 0x80 and len(head) < 5:
                head += await self._socket.readexactly(1)
            size = sum((byte & 0x7F) << 7 * place for place, byte in enumerate(head[1:]))
            if size > LARGEST_PACKET or head[-1] & 0x80:
                raise ConnectionError("packet too large")
            return head, await self._socket.readexactly(size)

    async def _inspected(self, head: bytes, body: bytes) -> bytes:
        """What amqtt is to read of a packet."""
        kind = head[0] >> 4
        if (kind == _CONNECT) == self._connected:
            raise ConnectionError("CONNECT comes first, and once")
        if kind == _CONNECT:
            self._connected = True
            return plain_connect(self._client_id) if body.startswith(_MQTT_3_1_1) else head + body
        if kind == _PUBLISH:
            packet, packet_id = _published(head[0], body)
            await self._publish(packet)
            if packet_id:
                self._writer.write(bytes([_PUBACK << 4, len(packet_id)]) + packet_id)
            return b""
        self._ended |= kind == _DISCONNECT
        if kind in (_SUBSCRIBE, _UNSUBSCRIBE):
            if len(body) <= MOST_FILTER_BYTES:
                named = set(_filters(body, with_qos=kind == _SUBSCRIBE))
                self._filters = (
                    self._filters | named if kind == _SUBSCRIBE else self._filters - named
                )
            if max(len(body), sum(map(len, self._filters))) > MOST_FILTER_BYTES:
                raise ConnectionError("too many subscriptions")
            self._writer.has_acknowledged.clear()
        return head + body


class GuardedWriter(WriterAdapter):
    """Never waits for a reader: one that falls too far behind is cut off."""

    def __init__(self, socket: asyncio.StreamWriter) -> None:
        self._socket = socket
        self.has_acknowledged = asyncio.Event()
        """Clear while a change of subscriptions awaits amqtt's answer."""
        self.has_acknowledged.set()

    def write(self, data: bytes) -> None:
        """amqtt writes one whole packet at a time."""
        if data[0] >> 4 in (_SUBACK, _UNSUBACK):
            self.has_acknowledged.set()
        transport = self._socket.transport
        if transport.get_write_buffer_size() > MOST_UNSENT:
            transport.abort()
        elif not transport.is_closing():
            transport.write(data)

    async def drain(self) -> None:
        pass

    def get_peer_info(self) -> tuple[str, int] | None:
        peer = self._socket.get_extra_info("peername")
        return (peer[0], peer[1]) if peer else None

    def get_ssl_info(self) -> None:
        return None

    async def close(self) -> None:
        self._socket.transport.abort()
