"""When the next deal is due, and how long the room has waited for its last tables."""

from math import inf
from typing import Final

from pan_lan.engine.cards import FEWEST_SEATS
from pan_lan.host.game.dealer import Dealer
from pan_lan.host.rounds import seating
from pan_lan.host.rounds.deal_wait import DealWait
from pan_lan.host.state.clock import Clock
from pan_lan.host.state.evening import Evening
from pan_lan.host.state.presence import RETURN_SECONDS, Presence
from pan_lan.protocol.forecast import BREAK_BY_HAND
from pan_lan.protocol.pace import TEMPO
from pan_lan.protocol.rounds import Wait

RESULT_SECONDS: Final = 7.0
BREAK_SECONDS: Final = 15.0
SLOW_AFTER: Final = 30.0


class RoundClock:
    def __init__(self, presence: Presence, clock: Clock, deals_unasked: float) -> None:
        self._presence = presence
        self._clock = clock
        self._deals_unasked = deals_unasked
        self._waiting_since = clock.now
        self._wait = DealWait(presence, clock)
        self._is_asked_for = False
        self._extra_seconds = 0.0

    def pass_time(self, evening: Evening, seconds: float, has_slept: bool) -> None:
        awaits_an_order = not (evening.seated or self._deals_by_itself(evening))
        if has_slept or evening.paused or awaits_an_order:
            self._waiting_since = self._clock.now
        if evening.seats_the_away and not evening.seated:
            self._wait.pass_time(evening, seconds, self._is_due(evening))

    def ask_for_a_deal(self, evening: Evening) -> bool:
        """Tells whether it can be dealt at once. If not, it is due as soon as its wait ends."""
        self._is_asked_for = self._wait.ends_at(evening) > self._clock.now
        return not self._is_asked_for

    def start_afresh(self) -> None:
        """After a deal or a change of plan, the next deal has to be asked for and waits anew."""
        self._wait, self._is_asked_for = DealWait(self._presence, self._clock), False
        self._extra_seconds = 0

    def lengthen_the_break(self, seconds: float) -> None:
        """The one that has just begun."""
        self._extra_seconds = seconds

    def wait(self, evening: Evening) -> Wait | None:
        return self._wait.news(evening) if self._is_due(evening) else None

    def note_a_result(self, evening: Evening) -> None:
        """The room waits from when half its tables have finished, and again from when all have."""
        if evening.games_under_way in (0, len(evening.tables) // 2):
            self._waiting_since = self._clock.now

    def is_kept_waiting(self, evening: Evening) -> bool:
        is_waiting = 0 < evening.games_under_way <= len(evening.tables) // 2
        return is_waiting and self._clock.now >= self._waiting_since + SLOW_AFTER

    def deal_due(self, evening: Evening, last_dealer: Dealer | None) -> float | None:
        """When the next game or round will be dealt, if nobody need ask for it."""
        if evening.in_rounds:
            return self._round_due(evening)
        if evening.phase != "open" or evening.seated or evening.held or evening.paused:
            return None
        if evening.games_played >= self._deals_unasked:
            return None
        result_seconds = RESULT_SECONDS * TEMPO[evening.settings.pace]
        due = last_dealer.opens_at + result_seconds if last_dealer else 0
        players = len(seating.plan(evening, self._presence).seated)
        if players >= evening.settings.seats:
            return due
        # The host who used to deal with seats free has gone, and may have left no co-host.
        goes_on = evening.takeover and evening.results and players >= FEWEST_SEATS
        return max(due, self._waiting_since + RETURN_SECONDS) if goes_on else None

    def break_seconds(self, evening: Evening) -> float:
        """It is a guess where somebody has to ask for the deal."""
        if self._deals_by_itself(evening):
            return BREAK_SECONDS * TEMPO[evening.settings.pace]
        return BREAK_BY_HAND

    def _round_due(self, evening: Evening) -> float | None:
        presence, wanted_at = self._presence, self._wanted_at(evening)
        if wanted_at == inf or not (evening.finalists or seating.plan(evening, presence).sizes):
            return None
        # After a restart, the first two guests to find the host again must not get a round alone.
        all_back_at = presence.all_back_at([g for g in evening.guests if g.wants_a_seat])
        # A break counts down to its own end, and only then to the end of a wait.
        wait_ends_at = self._wait.ends_at(evening) if wanted_at <= self._clock.now else 0
        return max(wanted_at, all_back_at, wait_ends_at)

    def _is_due(self, evening: Evening) -> bool:
        return evening.in_rounds and self._wanted_at(evening) <= self._clock.now

    def _wanted_at(self, evening: Evening) -> float:
        """When the next round would be dealt if it waited for nobody."""
        if evening.phase != "open" or evening.seated or evening.paused:
            return inf
        if self._is_asked_for:
            return 0
        if not (evening.round or evening.held):
            here = sum(map(self._presence.is_here, seating.ready(evening, self._presence)))
            return 0 if evening.players_wanted and here >= evening.players_wanted else inf
        if self._deals_by_itself(evening):
            return self._waiting_since + self.break_seconds(evening) + self._extra_seconds
        return inf

    def _deals_by_itself(self, evening: Evening) -> bool:
        """A 0.2.0 co-host has no Deal between a final's games, so only a pause holds those."""
        is_free_play = evening.arrangement.format == "free-play"
        is_allowed = self._deals_unasked > 0 or evening.automatic or is_free_play
        return bool(evening.finalists) or (is_allowed and not evening.held)
