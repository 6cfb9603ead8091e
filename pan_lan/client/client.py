"""One guest's side of the protocol: packets and the time in, packets to send out."""

import secrets
from collections.abc import Callable
from math import inf
from typing import assert_never

from msgspec.structs import replace

from pan_lan.client.admission import TURNED_AWAY, Admission
from pan_lan.client.auditor import Auditor
from pan_lan.client.connection import Connection
from pan_lan.client.known_evening import KnownEvening
from pan_lan.client.outgoing_requests import OutgoingRequests
from pan_lan.client.own_seat import OwnSeat
from pan_lan.client.scene import ReceivedCodes
from pan_lan.engine.cards import Seat
from pan_lan.engine.moves import Move
from pan_lan.engine.view import View
from pan_lan.protocol import consistency, topics, wire
from pan_lan.protocol.codes import code_token
from pan_lan.protocol.deputies import BrokerLocation
from pan_lan.protocol.epochs import epoch_of_seq, first_seq
from pan_lan.protocol.keys import GuestKey
from pan_lan.protocol.limits import HELLO_EVERY, REPEAT_EVERY
from pan_lan.protocol.news import Done, GameNews, Reason, Recap, Refusal, Reply, WelcomeReply
from pan_lan.protocol.requests import Bye, Hello, OfferSeat, ReliableRequest, Request, Say
from pan_lan.protocol.room import PersonId, Room
from pan_lan.protocol.text import LONGEST_CHAT, clean, clean_name
from pan_lan.protocol.topics import Packet


class Client:
    def __init__(
        self,
        key: GuestKey,
        introduction: wire.Introduction,
        hello: Hello,
        now: float,
        entropy: Callable[[int], bytes] = secrets.token_bytes,
    ) -> None:
        self.key = key
        self.introduction = introduction
        self.auditor = Auditor(entropy)
        self.heard = KnownEvening(introduction, hello.features, self.auditor)
        self.connection = Connection(now)
        self.admission = Admission(hello)
        self.own_seat = OwnSeat()
        # A random first count tells a refusal meant for this run from a copy of an older one.
        self.outgoing = OutgoingRequests(key, self.heard, int.from_bytes(entropy(4)) >> 2)
        self.refusal: Refusal | None = None
        self.codes: ReceivedCodes | None = None
        self.host_misbehaves = False
        self._reply_topic = topics.replies(introduction.evening_id, key.public)
        self._reply_seq = introduction.notice.seq
        self._owes_a_goodbye = False

    @property
    def subscriptions(self) -> tuple[str, ...]:
        is_with_the_host = self.connection.is_online and not self.deputy_to_try
        return *self.heard.topics(is_with_the_host), self._reply_topic

    @property
    def deputy_to_try(self) -> BrokerLocation | None:
        """Where else to listen, and to send `call`, until a host of a later epoch is heard."""
        room = self.heard.room
        if room and room.deputy and (room.is_changing_hosts or not self.connection.is_online):
            return None if self.is_done else room.deputy.place
        return None

    @property
    def me(self) -> PersonId | None:
        return self.heard.tables.me

    @property
    def game(self) -> GameNews | None:
        return self.heard.tables.in_sight.game

    @property
    def seat(self) -> Seat | None:
        game, me = self.heard.tables.in_sight.game, self.heard.tables.me
        return game.people.index(me) if game and me is not None and me in game.people else None

    @property
    def turned_away(self) -> Reason | None:
        return self.admission.state if self.admission.state in TURNED_AWAY else None

    @property
    def is_out(self) -> bool:
        """Whether the evening goes on without this guest."""
        return self.admission.state == "left" or self.admission.state in TURNED_AWAY

    @property
    def is_done(self) -> bool:
        room = self.heard.room
        return self.is_out or (room is not None and room.over)

    @property
    def is_shuffling(self) -> bool:
        """Whether a shuffle that is under way counts on this guest's share."""
        return self.connection.is_online and self.heard.tables.share() is not None

    def is_asked(self, seat: Seat, game: GameNews, now: float) -> bool:
        """Whether a move from this seat would count right now."""
        heard, room, own = self.heard, self.heard.room, self.own_seat
        if seat not in game.board.to_move or own.choice or own.is_benched or room is None:
            return False
        is_held = room.paused or room.is_changing_hosts or heard.host_state != "hosting"
        is_open = self.connection.is_online and now >= heard.tables.in_sight.opens_at
        return is_open and not (is_held or self.is_done)

    def choose(self, move: Move, answering: View, now: float) -> list[Packet]:
        """Send a move, unless the question that it answers is no longer open."""
        game, seat = self.game, self.seat
        if game and seat is not None and self.is_asked(seat, game, now):
            self.own_seat.choose(game, seat, move, answering)
        return self.tick(now)

    def ask(self, request: Request, now: float) -> list[Packet]:
        """A reliable request is queued, even while offline, if the host can acknowledge it."""
        room = self.heard.room
        if not (isinstance(request, ReliableRequest) and room and "codes" in room.features):
            return self.send(request)
        self.outgoing.enqueue(request)
        return self.tick(now)

    def send(self, request: Request) -> list[Packet]:
        """Send a request once. It may be lost."""
        if isinstance(request, Say):
            request = Say(clean(request.text, LONGEST_CHAT))
        return [self.outgoing.seal(request)] if self.connection.is_online else []

    def call(self) -> Packet:
        """Tells a deputy that this guest has come to it."""
        return self.outgoing.seal(self.admission.hello)

    def watch(self, table: int, now: float) -> list[Packet]:
        self.heard.tables.watch(table)
        self.heard.refresh_the_room()
        return self.tick(now)

    def want_to_play(self, plays: bool) -> list[Packet]:
        self.admission.amend_the_hello(plays=plays, sits_out=not plays)
        return self._say_hello()

    def rename(self, name: str) -> list[Packet]:
        self.admission.amend_the_hello(rename=clean_name(name))
        return self._say_hello()

    def give_code(self, typed: str) -> list[Packet]:
        self.admission.amend_the_hello(code=code_token(self.introduction.evening_id, typed))
        return self._say_hello()

    def come_back(self, now: float) -> list[Packet]:
        """A key was pressed. If we are benched, the host is told until it has heard."""
        self.own_seat.come_back()
        return self.tick(now)

    def leave(self) -> list[Packet]:
        return self.send(Bye(others_stay=self.admission.state == "left"))

    def leave_the_device(self) -> list[Packet]:
        """The others who share it play on."""
        self.admission.state = "left"
        return self.leave()

    def lose_link(self) -> None:
        """A move that was not answered is dropped: the player decides again on a fresh view."""
        self.connection.lose()
        self.heard.tables.forget_the_wait()
        self.heard.refresh_the_room()
        self.own_seat.drop_the_choice()

    def receive(self, packet: Packet, now: float) -> list[Packet]:
        self._notice_silence(now)
        heard = self.heard
        seq, room, was_adjourned = heard.seq, heard.room, heard.host_state == "adjourned"
        try:
            if packet.topic == self._reply_topic:
                self._hear_reply(wire.open_reply(self.outgoing.box, packet.payload), now)
            else:
                heard.hear(packet, now)
        except wire.Nonsense:
            self.host_misbehaves = True
        except wire.Garbled:
            pass
        heard.refresh_the_room()
        if heard.seq > seq:
            if has_a_new_host := heard.epoch > epoch_of_seq(seq):
                self._reply_seq = max(self._reply_seq, first_seq(heard.epoch))
                self.connection.expect_no_answer()
            has_resumed = was_adjourned and heard.host_state != "adjourned"
            self.connection.hear_the_host(now, needs_a_hello=has_a_new_host or has_resumed)
        if heard.room and heard.room is not room:
            self._enter(heard.room)
        if self.own_seat.choice:
            self.own_seat.drop_an_answered_choice(self.game, self.seat)
        # What a result means to us depends on who we are, so it waits for the welcome.
        if self.admission.state != "joining" or self.is_done:
            heard.check_the_result()
        return self.tick(now)

    def tick(self, now: float) -> list[Packet]:
        self._notice_silence(now)
        if self.is_done or not self.connection.is_online:
            return []
        if self.heard.host_state == "adjourned":
            owed_a_goodbye, self._owes_a_goodbye = self._owes_a_goodbye, False
            return self.leave() if owed_a_goodbye else []
        packets, tables, is_welcomed = [], self.heard.tables, self.admission.state == "welcomed"
        if now >= self.connection.hello_at:
            self.connection.note_a_hello(now, HELLO_EVERY if is_welcomed else REPEAT_EVERY)
            packets = self._say_hello()
        owed = self.own_seat.choice or tables.share() or self.own_seat.request_to_come_back
        return packets + self.outgoing.due(owed, tables.missing() if is_welcomed else None, now)

    def wake_at(self, now: float) -> float:
        connection, opens_at = self.connection, self.heard.tables.in_sight.opens_at
        if self.is_done or not connection.is_online:
            return inf
        if self.heard.host_state == "adjourned":
            return connection.silent_at
        opening = opens_at if opens_at > now else inf
        return min(connection.hello_at, connection.silent_at, self.outgoing.due_at, opening)

    def _say_hello(self) -> list[Packet]:
        hello = replace(self.admission.hello, records=self.auditor.records, person=self.me or 0)
        return self.send(hello)

    def _notice_silence(self, now: float) -> None:
        if now >= self.connection.silent_at:
            self.lose_link()

    def _enter(self, room: Room) -> None:
        if is_adjourned := self.heard.host_state == "adjourned":
            # A goodbye tells the host that the news has come, so that it need not linger.
            self._owes_a_goodbye = True
            self.connection.expect_no_answer()
        if room.paused or is_adjourned:
            self.own_seat.drop_the_choice()
        self.own_seat.see_myself(room.person(self.me))

    def _hear_reply(self, reply: Reply, now: float) -> None:
        if reply.seq <= self._reply_seq:
            return
        self._reply_seq = reply.seq
        self.connection.expect_no_answer()
        match reply:
            case WelcomeReply():
                self._hear_welcome(reply)
            case Recap():
                self.heard.hear_recap(reply, now)
            case Done(seq, count, code, deputy_code):
                if (request := self.outgoing.settle(count)) and code:
                    self.codes = ReceivedCodes(seq, type(request) is OfferSeat, code, deputy_code)
            case Refusal():
                self._hear_refusal(reply)
            case _:
                assert_never(reply)

    def _hear_refusal(self, refusal: Refusal) -> None:
        if self.outgoing.has_sent(refusal.count):
            self.refusal = refusal
            self.admission.hear_a_refusal(refusal)
            if refusal.reason != "too-fast":
                self.outgoing.settle(refusal.count)
            if refusal.reason in ("illegal", "not-your-move"):
                self.own_seat.drop_the_choice()

    def _hear_welcome(self, welcome: WelcomeReply) -> None:
        if not consistency.welcome_holds(welcome):
            raise wire.Nonsense
        has_changed_seats = self.me not in (None, welcome.person)
        if welcome.code and welcome.code != "taken" and self.admission.hello.code:
            self.refusal = Refusal(welcome.seq, welcome.code, self.outgoing.count)
        self.admission.hear_a_welcome(welcome, has_changed_seats)
        self.own_seat.hear_a_welcome(welcome, has_changed_seats)
        me = welcome.person or None
        self.own_seat.see_myself(self.heard.room.person(me) if self.heard.room else None)
        for result in welcome.missed:
            self.auditor.see_missed_result(result, me)
        self.heard.tables.know_me(me)
        if welcome.hand:
            self.auditor.witness(welcome.hand.game).see_hand(welcome.hand)
