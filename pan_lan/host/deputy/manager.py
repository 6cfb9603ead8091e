"""The host's side of having a deputy: who is appointed, what it is told, and handing over."""

from math import inf
from typing import Final, Literal

from pan_lan.host.controller import EveningController
from pan_lan.host.deputy.needs import needed_features
from pan_lan.host.deputy.replicator import Replicator
from pan_lan.host.inbound.request_guard import RequestGuard
from pan_lan.host.state.deputy_contact import QUIET_AFTER
from pan_lan.host.state.hosting import HandingOver
from pan_lan.host.state.refused import Refused
from pan_lan.protocol.deputies import Applicant
from pan_lan.protocol.epochs import MOST_EPOCHS
from pan_lan.protocol.replication import (
    GUEST_TAG_SIZE,
    Denial,
    DeputyHeartbeat,
    DeputyReport,
    JournalChunk,
)
from pan_lan.protocol.text import clean_name

HAND_OVER_WITHIN: Final = 3.0

_Status = Literal["waiting", "appointed"] | Denial


class DeputyManager:
    def __init__(self, controller: EveningController, guard: RequestGuard) -> None:
        self._controller = controller
        self._guard = guard
        self._contact = controller.deputy
        self._clock = controller.clock
        self._replicator = Replicator(controller, guard.stamp)
        self._applicant_heard_at = 0.0

    def hear_report(self, key: bytes, report: DeputyReport) -> DeputyHeartbeat | None:
        controller, deputy = self._controller, self._controller.evening.deputy
        is_the_deputy = deputy is not None and (deputy.key, deputy.run) == (key, report.run)
        if report.leaving:
            self._contact.declined.discard(key)
            if is_the_deputy and not controller.evening.has_another_host:
                controller.release_deputy()
            return None
        status = self._renew(key, report) if is_the_deputy else self._consider(key, report)
        if status != "appointed":
            return DeputyHeartbeat(self._guard.stamp(), report.run, status)
        self._contact.heard_at = self._clock.now
        self._replicator.acknowledge(report.has)
        if isinstance(controller.state, HandingOver) and self._replicator.is_whole:
            controller.complete_hand_over()
        evening = controller.evening
        here = [guest.key for guest in evening.guests if controller.presence.is_here(guest)]
        return DeputyHeartbeat(
            self._guard.stamp(),
            report.run,
            "go" if evening.phase == "handed-over" else "appointed",
            tuple(each[:GUEST_TAG_SIZE] for each in here if each != evening.owner),
            with_the_owner=evening.owner in here,
        )

    def tick(self) -> None:
        contact = self._contact
        if contact.applicant and self._clock.now >= self._applicant_heard_at + QUIET_AFTER:
            contact.applicant = None
        if self._clock.now >= self._gives_up_at:
            # It was never told to go, so play can go on here.
            self._controller.cancel_hand_over()

    def news(self) -> list[JournalChunk]:
        evening = self._controller.evening
        deputy = None if evening.has_another_host else evening.deputy
        return self._replicator.news(deputy.run) if deputy else []

    def due_at(self) -> float:
        evening = self._controller.evening
        if evening.deputy is None or evening.has_another_host:
            return inf
        dues, behind_at = (self._replicator.due_at(), self._gives_up_at), self._contact.behind_at
        return min(*dues, behind_at if behind_at > self._clock.now else inf)

    @property
    def _gives_up_at(self) -> float:
        state = self._controller.state
        return state.since + HAND_OVER_WITHIN if isinstance(state, HandingOver) else inf

    def _renew(self, key: bytes, report: DeputyReport) -> _Status:
        evening = self._controller.evening
        if evening.deputy and not evening.has_another_host:
            if self._is_outdated(report):
                self._controller.release_deputy()
                return "declined"
            if evening.deputy.epoch - 1 <= evening.epoch:
                # The epochs that were set aside for it are used up.
                return self._appoint(key, report)
            self._controller.relocate_deputy(report)
        return "appointed"

    def _consider(self, key: bytes, report: DeputyReport) -> _Status:
        evening, deputy = self._controller.evening, self._controller.evening.deputy
        may_appoint = evening.phase == "open" and evening.last_epoch < MOST_EPOCHS
        if report.has or not may_appoint or key in evening.removed:
            return "declined"
        if isinstance(self._controller.state, HandingOver):
            return "taken"
        if key == evening.approved or (deputy and deputy.key == key):
            return self._appoint(key, report)
        try:
            if not report.code:
                return self._ask(key, report)
            self._guard.check_code(self._controller.codes.is_the_deputys(evening, report.code))
        except Refused as refused:
            return "wait" if refused.reason == "wait" else "code" if report.code else "password"
        return "taken" if deputy and not self._contact.is_quiet else self._appoint(key, report)

    def _ask(self, key: bytes, report: DeputyReport) -> _Status:
        """The first to ask is put to the host, and the others wait their turn."""
        evening, contact = self._controller.evening, self._contact
        member = evening.guest(key)
        if self._controller.is_headless:
            return "code"
        is_unwelcome = member.muted if member else evening.locked
        if key in contact.declined or is_unwelcome:
            return "declined"
        if evening.password and not member:
            self._guard.check_password(evening.password, report.password)
        if self._is_outdated(report):
            return "declined"
        if contact.applicant is None or contact.applicant.key == key:
            name = member.name if member else report.name
            contact.applicant = Applicant(name, key, member.id if member else 0)
            self._applicant_heard_at = self._clock.now
        return "waiting"

    def _is_outdated(self, report: DeputyReport) -> bool:
        """If it is, the room says so. Its own release has no words for this reason."""
        if needed_features(self._controller.evening).issubset(report.features):
            return False
        self._contact.outdated = clean_name(report.name) or "?"
        return True

    def _appoint(self, key: bytes, report: DeputyReport) -> _Status:
        if self._is_outdated(report):
            return "declined"
        self._contact.outdated = ""
        self._controller.appoint_deputy(key, report)
        self._replicator = Replicator(self._controller, self._guard.stamp)
        if self._contact.applicant and self._contact.applicant.key == key:
            self._contact.applicant = None
        return "appointed"
