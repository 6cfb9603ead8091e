"""The one way out: each change becomes something to store, and sealed packets to send."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import Final

from nacl.public import Box

from pan_lan.host.controller import EveningController
from pan_lan.host.outbound import public
from pan_lan.host.outbound.changes import ChangeTracker
from pan_lan.host.outbound.one_table_publisher import OneTablePublisher
from pan_lan.host.outbound.table_publisher import TablePublisher
from pan_lan.host.outbound.welcome_publisher import WelcomePublisher
from pan_lan.host.state.evening import Evening
from pan_lan.protocol import wire
from pan_lan.protocol.keys import HostKey
from pan_lan.protocol.news import EveningNotice, Refusal, Reply, WelcomeReply
from pan_lan.protocol.replication import DeputyHeartbeat, JournalChunk
from pan_lan.protocol.requests import Hello, Look, Request
from pan_lan.protocol.room import Result
from pan_lan.protocol.topics import Packet

NOTICE_EVERY: Final = 0.1


@dataclass
class HostOutput:
    """To be carried out in this order: nobody may see what a crash could take back."""

    journal: Evening | None = None
    results: list[Result] = field(default_factory=list)
    packets: list[Packet] = field(default_factory=list)


class Outbox:
    def __init__(
        self,
        controller: EveningController,
        stamp: Callable[[], int],
        key: HostKey,
        box_with: Callable[[bytes], Box],
        chunks: Callable[[], list[JournalChunk]],
    ) -> None:
        """`chunks` gives whatever of the journal is due to be sent to the deputy."""
        self.notice_is_wanted = False
        self._notice_at = 0.0
        self._controller = controller
        self._stamp = stamp
        self._key = key
        self._box_with = box_with
        self._chunks = chunks
        self._tracker = ChangeTracker(controller)
        self._welcomes = WelcomePublisher(controller, stamp)
        self._tables = TablePublisher(controller, stamp)
        self._one_table = OneTablePublisher(controller, stamp)

    def publish(self) -> HostOutput:
        self._controller.revise_the_results()
        # The chunks come first, since they settle whether the room says that the deputy is behind.
        deputy = self._controller.evening.deputy
        packets = [self._to_deputy(deputy.key, chunk) for chunk in self._chunks()] if deputy else []
        changes = self._tracker.take()
        packets += [self._to_guest(key, welcome) for key, welcome in self._welcomes.news(changes)]
        broadcast = self._one_table.news(changes)
        for news in (*self._tables.news(changes), broadcast):
            packets += [wire.seal_broadcast(self._key, news)] if news else []
        return HostOutput(changes.evening, changes.results, packets)

    def answer_a_guest(self, key: bytes, request: Request, reply: Reply | None) -> HostOutput:
        if isinstance(request, Hello) and isinstance(reply, WelcomeReply):
            self._welcomes.fill_in(reply, request)
        packets = [self._to_guest(key, reply)] if reply else []
        if isinstance(reply, Refusal):
            return HostOutput(packets=packets)
        output = self.publish()
        output.packets[:0] = packets
        if isinstance(request, Look) and self._controller.knows(key):
            recap = self._tables.recap(request)
            output.packets += [self._to_guest(key, recap)] if recap else []
        return output

    def answer_a_deputy(self, key: bytes, heartbeat: DeputyHeartbeat | None) -> HostOutput:
        output = self.publish()
        output.packets += [self._to_deputy(key, heartbeat)] if heartbeat else []
        return output

    def tick(self) -> HostOutput:
        output, now = self.publish(), self._controller.clock.now
        if self.notice_is_wanted and now >= self._notice_at:
            self.notice_is_wanted, self._notice_at = False, now + NOTICE_EVERY
            output.packets.append(wire.seal_notice(self._key, self.notice()))
        return output

    def due_at(self) -> float:
        notice_at = self._notice_at if self.notice_is_wanted else inf
        return min(self._one_table.heartbeat_at, self._tables.heartbeat_at, notice_at)

    def notice(self) -> EveningNotice:
        evening, presence = self._controller.evening, self._controller.presence
        ended = evening.phase == "over" and self._controller.is_closed
        return public.notice(evening, presence, self._stamp(), self._key.public, ended)

    def _to_guest(self, key: bytes, reply: Reply) -> Packet:
        return wire.seal_reply(self._key.evening_id, key, self._box_with(key), reply)

    def _to_deputy(self, key: bytes, news: DeputyHeartbeat | JournalChunk) -> Packet:
        return wire.seal_copy(self._key.evening_id, key, self._box_with(key), news)
