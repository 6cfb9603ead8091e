"""How long a deal waits for guests who are away."""

from math import inf

from pan_lan.host.people import attendance
from pan_lan.host.rounds import seating
from pan_lan.host.state.clock import Clock
from pan_lan.host.state.evening import Evening, Member
from pan_lan.host.state.presence import Presence
from pan_lan.protocol.limits import ANYONE_GOES_ON_AFTER, AWAY_AFTER, FINAL_WAITS
from pan_lan.protocol.rounds import Wait


class DealWait:
    """Each deal has its own. It is not stored, so a new run of the host gives the full time."""

    def __init__(self, presence: Presence, clock: Clock) -> None:
        self._presence = presence
        self._clock = clock
        self._held_seconds = 0.0
        self._final_seconds = 0.0
        self._last_held_at = -inf

    def pass_time(self, evening: Evening, seconds: float, is_due: bool) -> None:
        """Only the time in which the deal is due counts as waiting."""
        waited = seconds if is_due else 0
        if self._is_held(evening):
            self._last_held_at = self._clock.now
            self._held_seconds += waited
            return
        self._held_seconds = 0
        if waited and self._away_finalists(evening):
            self._final_seconds += waited

    def ends_at(self, evening: Evening) -> float:
        """If nobody else comes back."""
        if self._is_held(evening):
            return inf
        if not self._awaited(evening):
            return 0
        # After an outage, guests come back over a few seconds, and all should be there to shuffle.
        ends_at = self._last_held_at + AWAY_AFTER
        if self._away_finalists(evening):
            return max(ends_at, self._clock.now + FINAL_WAITS - self._final_seconds)
        return ends_at

    def news(self, evening: Evening) -> Wait | None:
        if not (awaited := self._awaited(evening)):
            return None
        people, is_held = tuple(guest.id for guest in awaited), self._is_held(evening)
        return Wait(people, is_held, is_held and self._held_seconds >= ANYONE_GOES_ON_AFTER)

    def _awaited(self, evening: Evening) -> list[Member]:
        finalists = self._away_finalists(evening)
        if evening.has_no_round_left and not self._is_held(evening):
            return finalists
        away = self._away(attendance.entrants(evening, self._presence))
        return finalists + [guest for guest in away if guest not in finalists]

    def _is_held(self, evening: Evening) -> bool:
        """Between a final's games, those who only watch it hold nothing up."""
        entrants = [] if evening.finalists else attendance.entrants(evening, self._presence)
        return bool(entrants) and 2 * len(self._away(entrants)) >= len(entrants)

    def _away_finalists(self, evening: Evening) -> list[Member]:
        if evening.finalists:
            entrants = attendance.entrants(evening, self._presence)
            return self._away([guest for guest in entrants if guest.id in evening.finalists])
        return self._away(seating.up_next(evening, self._presence)) if evening.final_is_next else []

    def _away(self, guests: list[Member]) -> list[Member]:
        return [guest for guest in guests if not self._presence.is_here(guest)]
