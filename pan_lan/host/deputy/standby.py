"""A deputy as the network sees it: packets and the time in, things to store and send out.

It listens in two places: at the host's broker for the copy, and at its own for the guests who
come there while the host is silent.
"""

import secrets
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from pan_lan.engine.record import Record
from pan_lan.host import succession
from pan_lan.host.deputy.replica import Replica, new_records
from pan_lan.host.deputy.vote import Turnout, Vote
from pan_lan.host.people import devices
from pan_lan.host.state.clock import LONGEST_GAP
from pan_lan.host.state.deputy_contact import QUIET_AFTER
from pan_lan.host.state.evening import Evening
from pan_lan.protocol import topics, wire
from pan_lan.protocol.deputies import BrokerLocation
from pan_lan.protocol.features import OF_A_HOST
from pan_lan.protocol.keys import GuestKey, HostKey
from pan_lan.protocol.limits import HEARTBEAT, SILENCE
from pan_lan.protocol.news import EveningNotice
from pan_lan.protocol.replication import (
    GUEST_TAG_SIZE,
    Denial,
    DeputyHeartbeat,
    DeputyReport,
    JournalChunk,
)
from pan_lan.protocol.requests import Hello, Request
from pan_lan.protocol.topics import Packet

TAKE_OVER_AFTER: Final = 15.0
# A guest who is here sent a request within the last few heartbeats, quoting a slightly older one.
HEARTBEATS_KEPT: Final = 15
NOTICES_UNANSWERED: Final = 5


class Credentials(NamedTuple):
    """Each is a hashed token, never what was typed."""

    code: bytes | None = None
    password: bytes | None = None


class Briefing(NamedTuple):
    """What a deputy knows as it takes over, and its copy does not hold."""

    lost_owner: bytes
    """The key of the old host's screen, unless that screen is coming along."""
    guests: int
    """How many guests have come, or are on their way."""


@dataclass
class StandbyOutput:
    """To be carried out in this order: a report says that the copy is on the disk."""

    copy: Evening | None = None
    records: dict[int, Record] = field(default_factory=dict)
    packets: list[Packet] = field(default_factory=list)


class Standby:
    def __init__(
        self,
        key: GuestKey,
        introduction: wire.Introduction,
        name: str,
        credentials: Credentials,
        now: float,
        entropy: Callable[[int], bytes] = secrets.token_bytes,
    ) -> None:
        evening_id = introduction.evening_id
        self.subscriptions = (topics.copies(evening_id, key.public), topics.notices(evening_id))
        self.own_subscriptions = (topics.requests(evening_id), topics.WHO)
        self.place = BrokerLocation()
        self.denial: Denial | None = None
        self.is_told_to_go = False
        self.is_ignored = False
        """The host gives its notice and answers no report, as one of the first release does."""
        self.wake_at = now
        self._key = key
        self._introduction = introduction
        self._box = key.box_with(introduction.notice.box_key)
        self._name = name
        self._credentials = credentials
        self._entropy = entropy
        self._run, self._count = int.from_bytes(entropy(4)), 0
        self._replica = Replica()
        self._host_key: HostKey | None = None
        self._seq = introduction.notice.seq
        self._heartbeat = DeputyHeartbeat(0, self._run, "waiting")
        self._stamps: deque[tuple[float, int]] = deque([(now, self._seq)], maxlen=HEARTBEATS_KEPT)
        self._began_at = self._heard_at = self._ticked_at = now
        self._notices = 0
        self._has_heard_of_the_end = False
        self._vote = Vote()

    @property
    def copy(self) -> Evening | None:
        return self._replica.evening

    @property
    def is_done(self) -> bool:
        """Whether there is nothing left to stand by for."""
        is_over = self._has_heard_of_the_end or bool(self.copy and self.copy.phase == "over")
        return is_over or self.is_ignored or bool(self.denial)

    def is_host_silent(self, now: float) -> bool:
        return now >= self._heard_at + SILENCE

    def turnout(self, now: float) -> Turnout:
        return self._vote.turnout(self._present, now)

    def note_a_lost_link(self, dialled_at: float) -> None:
        """The link to the host that was dialled then has ended, or was never made."""
        if self._heard_at < dialled_at:
            self._vote.note_a_failed_dial(dialled_at)

    def should_take_over(self, now: float) -> bool:
        """For a headless deputy. One that is merely cut off has no guests, and so never does."""
        if self.copy is None or now < self._heard_at + TAKE_OVER_AFTER:
            return False
        return self._vote.is_carried(self._present, now) or not (self._present or self.copy.guests)

    def inherit(self) -> Evening:
        assert self.copy, "there is nothing to take over before the first copy"
        return succession.taken_over(self.copy, self._entropy, self.is_told_to_go)

    def briefing(self) -> Briefing:
        assert self.copy
        owner_follows = self.is_told_to_go and self._heartbeat.with_the_owner
        came = self._heartbeat.present if self.is_told_to_go else self._vote.callers
        guests = sum(tag != self._key.public[:GUEST_TAG_SIZE] for tag in came)
        return Briefing(b"" if owner_follows else self.copy.owner, guests)

    def receive(self, packet: Packet, now: float) -> StandbyOutput:
        """From the host's broker."""
        try:
            if packet.topic == self.subscriptions[1]:
                self._hear_notice(wire.open_notice(packet).notice, now)
                return self.tick(now)
            news = wire.open_copy(self._box, packet.payload)
        except wire.Garbled:
            return StandbyOutput()
        if news.run != self._run:
            return StandbyOutput()
        self._note_the_host(news.seq, now)
        if isinstance(news, JournalChunk):
            return self._take(news, now)
        if news.seq > self._heartbeat.seq:
            self._hear_heartbeat(news)
        return self.tick(now)

    def receive_here(self, packet: Packet, now: float) -> list[Packet]:
        """From its own broker."""
        key, copy = self._host_key, self.copy
        if not (key and copy and now >= self._heard_at + QUIET_AFTER):
            return []
        if packet.topic == topics.WHO:
            notice = EveningNotice(
                self._seq, key.public, copy.name, 0, copy.settings.seats, spare=True
            )
            return [wire.seal_notice(key, notice)]
        tag = packet.payload[:GUEST_TAG_SIZE]
        if tag in self._present:
            self._hear_a_guest(key, tag, packet.payload, now)
        return []

    def tick(self, now: float) -> StandbyOutput:
        if now - self._ticked_at > LONGEST_GAP:
            # It was this laptop that slept, so the silence says nothing of the host.
            self._heard_at = max(self._heard_at, now - QUIET_AFTER)
        self._ticked_at = now
        if now < self.wake_at:
            return StandbyOutput()
        is_out_of_date = not self._heartbeat.seq or now >= self._heard_at + 1.5 * HEARTBEAT
        # The host drops a report that quotes an old `seq`, and its notice carries a new one.
        return StandbyOutput(
            packets=[self._report(now), *[Packet(topics.WHO, b"")] * is_out_of_date]
        )

    def leave(self, now: float) -> list[Packet]:
        return [self._report(now, leaving=True)]

    @property
    def _present(self) -> tuple[bytes, ...]:
        """A host that has just restarted knows of nobody yet, and a heartbeat can be lost."""
        copy = self.copy
        if self._heartbeat.present or copy is None:
            return self._heartbeat.present
        return tuple(g.key[:GUEST_TAG_SIZE] for g in copy.guests if g.key != copy.owner)

    def _note_the_host(self, seq: int, now: float) -> None:
        if seq > self._seq:
            if now >= self._heard_at + QUIET_AFTER:
                self.wake_at, self._vote = now, Vote()
            self._seq, self._heard_at = seq, now
            if now >= self._stamps[-1][0] + HEARTBEAT:
                self._stamps.append((now, seq))

    def _hear_notice(self, notice: EveningNotice, now: float) -> None:
        if not (self._notices or self._heartbeat.seq):
            # The notice that a guest joined by may be an hour old.
            self.wake_at = now
        self._notices += 1
        # The last copy is lost if the evening was ended during an outage.
        self._has_heard_of_the_end |= notice.ended
        self._note_the_host(notice.seq, now)
        has_had_time = self._notices > NOTICES_UNANSWERED and now > self._began_at + TAKE_OVER_AFTER
        self.is_ignored = has_had_time and not self._heartbeat.seq

    def _hear_heartbeat(self, heartbeat: DeputyHeartbeat) -> None:
        self._heartbeat = heartbeat
        match heartbeat.status:
            case "go":
                self.is_told_to_go = True
            case "appointed" | "waiting" | "wait":
                pass
            case denial:
                self.denial = denial

    def _take(self, chunk: JournalChunk, now: float) -> StandbyOutput:
        before = self.copy
        if not self._replica.add(chunk):
            # The report that named our edition may have been lost.
            is_unaware = chunk.index == 0 and chunk.since != self._replica.edition
            return StandbyOutput(packets=[self._report(now)] if is_unaware else [])
        assert self.copy
        self._host_key = self._host_key or HostKey(self.copy.secret)
        return StandbyOutput(self.copy, new_records(before, self.copy), [self._report(now)])

    def _hear_a_guest(self, key: HostKey, tag: bytes, payload: bytes, now: float) -> None:
        try:
            guest, envelope = wire.open_envelope(key.box_with, payload)
        except wire.Garbled:
            return
        # Anyone can replay a request, so only one from the host's last moments counts.
        if guest.startswith(tag) and envelope.seen >= self._stamps[0][1]:
            for caller in {tag, *self._tags_on_the_device(envelope.request)}:
                self._vote.hear_a_call(caller, (envelope.seen, envelope.count), now)

    def _tags_on_the_device(self, request: Request) -> list[bytes]:
        """A phone calls once, for all who share it."""
        if not (self.copy and isinstance(request, Hello)):
            return []
        return [user.key[:GUEST_TAG_SIZE] for user in devices.users_of(self.copy, request.device)]

    def _report(self, now: float, leaving: bool = False) -> Packet:
        self._count += 1
        self.wake_at = now + HEARTBEAT
        code, password = self._credentials
        has = self._replica.edition
        report = DeputyReport(
            self._seq,
            self._count,
            self._run,
            self._name,
            self.place,
            has,
            code,
            password,
            leaving,
            OF_A_HOST,
        )
        return wire.seal_report(self._introduction.evening_id, self._key.public, self._box, report)
