"""Passes a guest's request to the controller, and gives the reply that it calls for."""

from typing import Final

from pan_lan.host.controller import EveningController
from pan_lan.host.inbound import admission
from pan_lan.host.inbound.request_guard import RequestGuard
from pan_lan.host.people import codes, devices
from pan_lan.host.state.evening import Member
from pan_lan.host.state.refused import Refused
from pan_lan.protocol import requests
from pan_lan.protocol.limits import MOST_SHARERS
from pan_lan.protocol.news import Done, Refusal, Reply, WelcomeReply
from pan_lan.protocol.requests import Hello, Order, RequestEnvelope, RequestId
from pan_lan.protocol.room import PersonId

SUBJECTS_KEPT: Final = 64


class RequestHandler:
    def __init__(self, controller: EveningController, guard: RequestGuard) -> None:
        self._controller = controller
        self._guard = guard
        self._latest: dict[tuple[type, int], tuple[PersonId, int]] = {}
        """By kind of order and what it named: who gave it, and the last `seq` before its effect."""

    def handle_envelope(self, key: bytes, envelope: RequestEnvelope) -> Reply | None:
        evening, request = self._controller.evening, envelope.request
        member = evening.guest(key)
        try:
            if evening.settings.pace != "instant":
                self._guard.charge(key)
            if key in evening.removed:
                raise Refused("removed")
            if isinstance(request, Hello):
                is_a_wall = request.wall and not member
                return self._greet_a_wall(key, request) if is_a_wall else self._greet(key, request)
            if member and envelope.given:
                return self._handle_once(member, envelope, envelope.given)
            if member:
                self._controller.handle_request(member, request)
            elif isinstance(request, requests.Bye):
                self._controller.walls.see_off(key)
        except Refused as refused:
            sharers = self._sharers(key, request) if isinstance(request, Hello) else ()
            return Refusal(self._guard.stamp(), refused.reason, envelope.count, sharers)
        return None

    def _greet(self, key: bytes, hello: Hello) -> WelcomeReply:
        """A newcomer may be refused. A guest whose code does nothing is only told why."""
        evening, trouble = self._controller.evening, None
        try:
            grant = admission.check(evening, self._controller.codes, self._guard, key, hello)
            self._controller.admit(key, hello, grant)
        except Refused as refused:
            trouble = refused.reason
        if (member := self._controller.evening.guest(key)) is None:
            assert trouble, "whoever is not refused is listed"
            raise Refused(trouble)
        self._controller.handle_request(member, hello)
        outcome = (trouble or "taken") if hello.code else None
        sharers = self._sharers(key, hello)
        return WelcomeReply(self._guard.stamp(), member.id, code=outcome, sharers=sharers)

    def _sharers(self, key: bytes, hello: Hello) -> tuple[str, ...]:
        """A device that starts afresh has forgotten who else plays on it."""
        others = [] if hello.person else devices.users_of(self._controller.evening, hello.device)
        return tuple(other.came_as for other in others if other.key != key)[:MOST_SHARERS]

    def _greet_a_wall(self, key: bytes, hello: Hello) -> WelcomeReply:
        """A wall passes the lock, since it can neither play nor talk."""
        walls, password = self._controller.walls, self._controller.evening.password
        if password and key not in walls:
            self._guard.check_password(password, hello.password)
        walls.hear(key)
        return WelcomeReply(self._guard.stamp(), person=0)

    def _handle_once(self, member: Member, envelope: RequestEnvelope, given: RequestId) -> Done:
        """For a request that is repeated until it is answered."""
        controller, request = self._controller, envelope.request
        if given != member.last_request:
            subject = type(request), getattr(request, "person", 0) or getattr(request, "table", 0)
            by, before_it = self._latest.get(subject, (member.id, 0))
            if isinstance(request, Order):
                controller.orders.require_the_right(controller.evening, member, request)
                # Of two like orders, the second stands only if its giver saw what the first did.
                if by != member.id and given[0] <= before_it:
                    raise Refused("overtaken")
            self._controller.handle_request(member, request, given)
            if isinstance(request, Order):
                self._latest.pop(subject, None)
                self._latest[subject] = member.id, self._guard.seq
                if len(self._latest) > SUBJECTS_KEPT:
                    del self._latest[next(iter(self._latest))]
        done, evening = Done(self._guard.stamp(), envelope.count), controller.evening
        asks_for_codes = isinstance(request, requests.ShowCodes | requests.ChangeCodes)
        if isinstance(request, requests.OfferSeat):
            done.code = controller.codes.offer_seat(member)
        elif asks_for_codes and member.key == evening.owner:
            done.code, done.deputy_code = codes.host_code(evening), codes.deputy_code(evening)
        return done
