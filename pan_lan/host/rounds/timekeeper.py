"""Fits a tournament into its minutes: it measures the rounds, and plans as many as will fit.

The plan is kept in `arrangement.rounds`, so the rest of the host, and every guest, sees an ordinary
tournament whose length changes now and then.
"""

from typing import Final

from msgspec.structs import replace

from pan_lan.host.rounds import seating
from pan_lan.host.rounds.round_clock import RoundClock
from pan_lan.host.state.evening import Evening
from pan_lan.host.state.presence import Presence
from pan_lan.host.state.refused import Refused
from pan_lan.protocol import forecast
from pan_lan.protocol.limits import MOST_MINUTES, MOST_ROUNDS
from pan_lan.protocol.pace import TEMPO
from pan_lan.protocol.table_sizes import BEST_SIZE, table_sizes

STORED_EVERY: Final = 20.0
"""A crash gives the evening at most so many seconds back."""
LONGEST_BREAK: Final = 90.0
"""At normal pace. Breaks grow up to this if the most rounds allowed would leave time over."""
# Before any round is measured, the forecast counts as this many seconds of rounds that met it.
_TRUST_IN_THE_FORECAST: Final = 120.0
# People think for a while even at instant pace.
_LEAST_TEMPO: Final = 0.1
# A round that takes more than this many times its forecast was held up, as by an outage.
_LONGEST_ROUND: Final = 3


class Timekeeper:
    """It holds the timing to the second. The evening's own copy is brought up to date in steps."""

    def __init__(self, evening: Evening, presence: Presence, round_clock: RoundClock) -> None:
        self._timing = evening.timing
        self._presence = presence
        self._round_clock = round_clock

    def pass_time(self, evening: Evening, seconds: float) -> None:
        if evening.schedule.minutes and evening.round and evening.phase == "open":
            timing = self._timing
            began_at = timing.phase_began_at + (seconds if evening.paused else 0)
            self._timing = replace(
                timing, elapsed=timing.elapsed + seconds, phase_began_at=began_at
            )

    def note_a_deal(self, evening: Evening) -> None:
        if evening.schedule.minutes:
            sizes = tuple(len(table.seated) for table in evening.tables)
            sizes = self._timing.sizes if evening.finalists else sizes
            self._timing = replace(self._timing, phase_began_at=self._timing.elapsed, sizes=sizes)

    def note_a_result(self, evening: Evening) -> None:
        if not evening.schedule.minutes or evening.seated:
            return
        timing = self._timing
        if not evening.finalists:
            usual = forecast.round_seconds(timing.sizes)
            took = min(timing.elapsed - timing.phase_began_at, _LONGEST_ROUND * usual)
            expected = usual * _tempo(evening)
            timing = replace(
                timing, measured=timing.measured + took, forecast=timing.forecast + expected
            )
        self._timing = replace(timing, phase_began_at=timing.elapsed)
        if (rounds_left := MOST_ROUNDS - evening.round) and not evening.finalists:
            spare = self._spare_seconds(evening) / rounds_left - self._period(evening)
            extra = 0 if timing.last_round else min(max(0, spare), self._most_extra(evening))
            self._round_clock.lengthen_the_break(extra)

    def planned(self, evening: Evening) -> Evening:
        """With as many rounds as there is time for, and with its timing if that is due."""
        if not evening.schedule.minutes:
            return evening
        rounds = evening.arrangement.rounds if evening.finalists else self._rounds(evening)
        if rounds != evening.arrangement.rounds:
            evening = replace(evening, arrangement=replace(evening.arrangement, rounds=rounds))
        if evening.ends_with_this_round:
            self._timing = replace(self._timing, last_round=rounds)
        kept, timing = evening.timing, self._timing
        is_a_new_phase = timing.phase_began_at != kept.phase_began_at and not evening.paused
        is_news = (timing.sizes, timing.last_round) != (kept.sizes, kept.last_round)
        is_due = is_a_new_phase or is_news or timing.elapsed >= kept.elapsed + STORED_EVERY
        return self.stored(evening) if is_due else evening

    def stored(self, evening: Evening) -> Evening:
        return replace(evening, timing=self._timing) if evening.schedule.minutes else evening

    def seconds_left(self, evening: Evening) -> float | None:
        is_running = evening.schedule.minutes and evening.round and evening.phase == "open"
        return self._expected_end(evening) - self._timing.elapsed if is_running else None

    def ends_early(self, evening: Evening) -> bool:
        if not (evening.schedule.minutes and evening.arrangement.rounds == MOST_ROUNDS):
            return False
        return self._latest_end(evening) + self._period(evening) < 60 * evening.schedule.minutes

    def add_time(self, evening: Evening, minutes: int) -> Evening:
        """It counts from the end that the screens show, which may not be the one that was set."""
        if not evening.schedule.minutes:
            raise Refused("illegal")
        is_steered = not evening.round or (minutes > 0 and self.ends_early(evening))
        now = evening.schedule.minutes if is_steered else round(self._expected_end(evening) / 60)
        if minutes > 0:
            self._timing = replace(self._timing, last_round=0)
        schedule = replace(evening.schedule, minutes=min(max(1, now + minutes), MOST_MINUTES))
        return replace(evening, schedule=schedule)

    def fit_the_time_to(self, evening: Evening, rounds: int) -> Evening:
        """For an order that counts in rounds, as "Final next" and a 0.2.0 co-host's all do."""
        extra = rounds - evening.arrangement.rounds
        if extra > 0:
            evening = self.add_time(evening, max(1, round(extra * self._period(evening) / 60)))
        elif extra < 0 or rounds == evening.round:
            self._timing = replace(self._timing, last_round=rounds)
        return self.planned(evening)

    def _rounds(self, evening: Evening) -> int:
        most = self._timing.last_round or MOST_ROUNDS
        return max(1, evening.round, min(self._rounds_that_fit(evening), most))

    def _rounds_that_fit(self, evening: Evening) -> int:
        """The number that brings the end nearest to the time asked."""
        return evening.round + round(self._spare_seconds(evening) / self._period(evening))

    def _spare_seconds(self, evening: Evening) -> float:
        return 60 * evening.schedule.minutes - self._end_with_no_more_rounds(evening)

    def _expected_end(self, evening: Evening) -> float:
        """While rounds can still be added or dropped, the evening steers to the time asked."""
        rounds_left = evening.arrangement.rounds - evening.round
        if rounds_left and not self._timing.last_round:
            return min(60 * evening.schedule.minutes, self._latest_end(evening))
        return self._end_with_no_more_rounds(evening) + rounds_left * self._period(evening)

    def _latest_end(self, evening: Evening) -> float:
        period = self._period(evening) + self._most_extra(evening)
        return self._end_with_no_more_rounds(evening) + (MOST_ROUNDS - evening.round) * period

    def _most_extra(self, evening: Evening) -> float:
        longest = LONGEST_BREAK * TEMPO[evening.settings.pace]
        return max(0, longest - self._round_clock.break_seconds(evening))

    def _end_with_no_more_rounds(self, evening: Evening) -> float:
        timing, pause = self._timing, self._round_clock.break_seconds(evening)
        sizes, speed = self._sizes(evening), self._speed(evening)
        a_game = forecast.final_game_seconds(sizes) * speed
        games_left = evening.schedule.final_games - len(evening.final_places)
        if not evening.round:
            break_began_at = -pause
        elif evening.seated:
            length = a_game if evening.finalists else forecast.round_seconds(sizes) * speed
            break_began_at = max(timing.phase_began_at + length, timing.elapsed)
            games_left -= bool(evening.finalists)
        else:
            break_began_at = max(timing.phase_began_at, timing.elapsed - pause)
        return break_began_at + games_left * (pause + a_game)

    def _period(self, evening: Evening) -> float:
        """From one round's deal to the next."""
        playing = forecast.round_seconds(self._sizes(evening)) * self._speed(evening)
        return playing + self._round_clock.break_seconds(evening)

    def _speed(self, evening: Evening) -> float:
        """How many seconds this room takes for each one of the forecast."""
        tempo, timing = _tempo(evening), self._timing
        trust = _TRUST_IN_THE_FORECAST * tempo
        return tempo * (timing.measured + trust) / (timing.forecast + trust)

    def _sizes(self, evening: Evening) -> tuple[int, ...]:
        if self._timing.sizes:
            return self._timing.sizes
        players = max(
            len(seating.plan(evening, self._presence).seated), evening.players_wanted or 0
        )
        most_tables = evening.arrangement.most_tables
        return table_sizes(players, evening.settings.seats, most_tables) or (BEST_SIZE,)


def _tempo(evening: Evening) -> float:
    return max(TEMPO[evening.settings.pace], _LEAST_TEMPO)
