"""The timing of one game: whose move is accepted, who is moved for, and what is announced."""

from collections.abc import Iterator
from math import ceil
from random import Random
from typing import Final, NamedTuple

from pan_lan.bots.levels import LEVELS
from pan_lan.engine import chance
from pan_lan.engine.board import Board
from pan_lan.engine.cards import Seat
from pan_lan.engine.events import Events
from pan_lan.engine.moves import Play
from pan_lan.engine.record import Auto, Entry
from pan_lan.host.people import devices
from pan_lan.host.state.clock import Clock
from pan_lan.host.state.evening import Evening, Member
from pan_lan.host.state.presence import Presence
from pan_lan.host.state.refused import Refused
from pan_lan.host.state.table import Playing
from pan_lan.protocol.limits import STAND_IN_AFTER
from pan_lan.protocol.news import GameNews, Hand
from pan_lan.protocol.pace import TEMPO, beats
from pan_lan.protocol.requests import Choose

HURRIED_SECONDS: Final = 3.0
LONGEST_SHARED_CLOCK: Final = 3
"""In ordinary clocks, for a trick in which a device is passed round."""


class _Due(NamedTuple):
    at: float
    seat: Seat
    level: str
    auto: Auto | None


class Dealer:
    """It proposes each entry of the record. The game itself is held by its `Table`."""

    def __init__(self, playing: Playing, presence: Presence, clock: Clock, table: int = 1) -> None:
        assert playing.record.proof, "a host deals only from a proof"
        self.announced = playing
        """The table's own value, as of the last move that the guests were told of."""
        self.opens_at = clock.now
        self._seed = playing.record.proof.seed
        self._presence = presence
        self._clock = clock
        self._table = table
        self._events: Events = ()
        self._board_before = playing.game.board
        self._running_since = clock.now

    @property
    def shown_board(self) -> Board:
        """As far as the screens have told, while a card is being turned too."""
        return self._board_before if self._clock.now < self.opens_at else self.announced.game.board

    def is_held(self, evening: Evening) -> bool:
        """Whether the game waits: on a pause, or because everyone who plays is away."""
        if evening.paused or evening.phase != "open":
            return True
        has_guests = False
        for player in map(evening.member, self.announced.people):
            if player and player.key:
                if self._presence.is_here(player):
                    return False
                has_guests = True
        entrants = (guest for guest in evening.guests if guest.wants_a_seat)
        return has_guests and not any(map(self._presence.is_here, entrants))

    def restart_clocks(self) -> None:
        """Time in which nobody could play counts against nobody."""
        self._running_since = self._clock.now

    def fast_forward(self, seconds: float) -> None:
        """As if the screens had begun telling, and the bots thinking, this much earlier."""
        self.opens_at -= seconds
        self._running_since -= seconds

    def entry_for(self, evening: Evening, member: Member, choice: Choose) -> Entry | None:
        """A player's move, unless it is a repeat or has come too early."""
        playing, board = self.announced, self.announced.game.board
        if (choice.game, choice.decision) < (playing.number, board.decision):
            return None
        seat = playing.people.index(member.id) if member.id in playing.people else None
        if seat is not None and choice.move == Play(playing.game.laid[seat] or 0):
            return None
        current = (choice.game, choice.decision) == (playing.number, board.decision)
        if seat is None or seat not in board.to_move or not current:
            raise Refused("not-your-move")
        # An early move is not refused: its sender repeats it, and it lands when the table is ready.
        if self._clock.now < self.opens_at or self.is_held(evening):
            return None
        return Entry(seat, choice.move, chance.draw(self._seed, board, choice.move))

    def next_due(self, evening: Evening) -> float | None:
        if self.is_held(evening):
            return None
        return min((due.at for due in self._dues(evening)), default=None)

    def entry_that_is_due(self, evening: Evening) -> Entry:
        """The move of a bot, an absent player or a player whose clock ran out."""
        due, playing = min(self._dues(evening), key=lambda due: due.at), self.announced
        strategy = LEVELS[due.level](Random(self._seed + len(playing.record.entries).to_bytes(4)))
        move = strategy.choose(playing.game.view(due.seat))
        return Entry(due.seat, move, chance.draw(self._seed, playing.game.board, move), due.auto)

    def announce(self, evening: Evening, playing: Playing, events: Events) -> None:
        self._board_before = self.announced.game.board
        self.announced, self._events = playing, events
        if playing.game.board.decision != self._board_before.decision:
            staging = beats(events, evening.settings.pace)
            self.opens_at = self._clock.now + sum(beat.seconds for beat in staging)

    def hand(self, member: Member) -> Hand | None:
        playing, record = self.announced, self.announced.record
        if member.id not in playing.people or playing.game.board.stage != "trick":
            return None
        seat = playing.people.index(member.id)
        moves = (entry.move for entry in record.entries if entry.seat == seat)
        laid = tuple(move.card for move in moves if isinstance(move, Play))
        return Hand(playing.number, tuple(sorted(record.deal.hands[seat])), laid)

    def news(self, evening: Evening) -> GameNews:
        now, playing, closes_at = self._clock.now, self.announced, self._closes_at(evening)
        record, board = playing.record, playing.game.board
        running = closes_at is not None and board.to_move and not self.is_held(evening)
        return GameNews(
            playing.number,
            len(record.entries),
            playing.people,
            record.players,
            board,
            self._events,
            auto=record.entries[-1].auto if record.entries else None,
            stood_in=tuple(s for s in board.living if self._stand_in_at(evening, s) <= now),
            opens_in=milliseconds(self.opens_at - now),
            closes_in=milliseconds(closes_at - now) if running and closes_at else None,
        )

    def _dues(self, evening: Evening) -> Iterator[_Due]:
        closes_at = self._closes_at(evening)
        for seat in self.announced.game.board.to_move:
            member = evening.member(self.announced.people[seat])
            thought = max(self.opens_at, self._running_since) + self._thinking(evening, seat)
            if member and member.level:
                yield _Due(thought, seat, member.level, None)
                continue
            yield _Due(max(thought, self._stand_in_at(evening, seat)), seat, "cautious", "stand-in")
            if closes_at is not None:
                # A hurried move is no fault of its player's, so it is not held against them.
                auto: Auto = "stand-in" if self._is_hurried(evening) else "clock"
                yield _Due(closes_at, seat, "cautious", auto)

    def _thinking(self, evening: Evening, seat: Seat) -> float:
        seconds = 0.6 + 0.25 * seat if self.announced.game.board.stage == "trick" else 0.9
        return seconds * TEMPO[evening.settings.pace]

    def _closes_at(self, evening: Evening) -> float | None:
        seconds = evening.settings.turn_seconds * self._turns_in_a_row(evening)
        if self._is_hurried(evening):
            seconds = min(seconds or HURRIED_SECONDS, HURRIED_SECONDS)
        return max(self.opens_at, self._running_since) + seconds if seconds else None

    def _turns_in_a_row(self, evening: Evening) -> int:
        """Everyone lays a card at once, except those who must wait for the device."""
        if self.announced.game.board.stage != "trick":
            return 1
        groups = devices.groups(filter(None, map(evening.member, self.announced.people)))
        return min(max(map(len, groups), default=1), LONGEST_SHARED_CLOCK)

    def _is_hurried(self, evening: Evening) -> bool:
        return evening.tables[self._table - 1].hurried

    def _stand_in_at(self, evening: Evening, seat: Seat) -> float:
        member = evening.member(self.announced.people[seat])
        if member is None or member.benched:
            return 0
        contact = self._presence.of(member)
        # The host's own screen says goodbye just before the host stops, and keeps its move.
        if contact.has_left and member.key != evening.owner:
            return 0
        if contact.slept_through_the_deal:
            return 0
        if member.first_table_only and self._table > 1:
            # They have come back with a client that cannot see this table.
            return 0
        if member.level:
            return float("inf")
        return max(contact.heard_at, self._running_since) + STAND_IN_AFTER


def milliseconds(seconds: float) -> int:
    return max(0, ceil(seconds * 1000))
