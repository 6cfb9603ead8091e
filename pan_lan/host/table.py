"""The course of an evening: what each request does, and what happens as time passes."""

from collections.abc import Callable
from typing import Final, assert_never

from pan_lan.engine.cards import FEWEST_SEATS, Seat
from pan_lan.host import chat, lobby, shuffle, standings
from pan_lan.host.dealer import Dealer
from pan_lan.host.evening import Evening, Member, Shuffling
from pan_lan.host.presence import Presence
from pan_lan.host.refused import Refused
from pan_lan.protocol import letters
from pan_lan.protocol.pace import TEMPO

RESULT_SECONDS: Final = 7.0
FAREWELL_SECONDS: Final = 2.5


class Table:
    def __init__(
        self, evening: Evening, deals_unasked: float, entropy: Callable[[int], bytes]
    ) -> None:
        self.evening = evening
        self.presence = Presence()
        self.dealer = Dealer(evening.sitting, evening, self.presence) if evening.sitting else None
        self._deals_unasked = deals_unasked
        self._entropy = entropy
        self._round_ends_at = shuffle.LONGEST_ROUND
        self._ended_at = 0.0

    @property
    def is_closed(self) -> bool:
        """Whether the evening is over and the guests have had time to hear it."""
        all_told = all(map(self.presence.has_left, self.evening.guests))
        waited = self.presence.now >= self._ended_at + FAREWELL_SECONDS
        return self.evening.over and (all_told or waited)

    def handle(self, member: Member, request: letters.Request) -> None:
        evening, dealer = self.evening, self.dealer
        self.presence.hear(member)
        match request:
            case letters.Hello():
                member.plays = request.plays
            case letters.Bye():
                self.presence.see_off(member)
            case letters.Pledge() | letters.Contribute():
                if evening.shuffling:
                    shuffle.take(evening.shuffling, member, request)
            case letters.Choose():
                if not dealer:
                    raise Refused("not-your-move")
                dealer.answer(member, request)
            case letters.Say() | letters.React():
                chat.say(evening, member, request)
            case letters.Guess():
                if dealer:
                    chat.guess(dealer.sitting, dealer.game.board, member, request)
            case _ if member.key != evening.owner:
                raise Refused("not-owner")
            case _:
                self._obey(request)

    def tick(self) -> None:
        """Do the one thing that is due, if any, so that each transition has its own broadcast."""
        evening = self.evening
        if evening.sitting and (winner := self._unscored_winner()) is not None:
            standings.score(evening, evening.sitting, winner)
            if evening.complete:
                self.end()
            return
        if evening.over:
            return
        lobby.forget_passers_by(evening, self.presence)
        if evening.shuffling:
            if self._round_due(evening.shuffling) <= self.presence.now:
                self._end_round(evening.shuffling)
        elif evening.seated and self.dealer:
            self.dealer.move_if_due()
        elif (due := self._deal_due()) is not None and due <= self.presence.now:
            self._start()

    def next_due(self) -> float | None:
        if self._unscored_winner() is not None:
            return 0
        if self.evening.over:
            return self._ended_at + FAREWELL_SECONDS
        if self.evening.shuffling:
            return self._round_due(self.evening.shuffling)
        return self.dealer.next_due() if self.evening.seated and self.dealer else self._deal_due()

    def end(self) -> None:
        if not self.evening.over:
            self.evening.over, self._ended_at = True, self.presence.now

    def _obey(self, order: letters.Order) -> None:
        evening = self.evening
        match order:
            case letters.Start():
                if not (evening.seated or evening.over):
                    self._start()
            case letters.AddBot(level):
                if len(self._lineup()) >= evening.settings.seats:
                    raise Refused("no-seat")
                lobby.add_bot(evening, level)
            case letters.Remove(person):
                if (member := evening.member(person)) and member.key != evening.owner:
                    lobby.remove(evening, member)
            case letters.Configure(settings):
                evening.settings = settings
            case letters.Pause(on):
                evening.paused = on
            case letters.Lock(on):
                evening.locked = on
            case letters.End():
                self.end()
            case _:
                assert_never(order)

    def _lineup(self) -> list[Member]:
        return lobby.line_up(self.evening, self.presence)[0]

    def _deal_due(self) -> float | None:
        settings = self.evening.settings
        if self.evening.games_played >= self._deals_unasked or len(self._lineup()) < settings.seats:
            return None
        return self.dealer.opens_at + RESULT_SECONDS * TEMPO[settings.pace] if self.dealer else 0

    def _start(self) -> None:
        lineup = self._lineup()
        if len(lineup) < FEWEST_SEATS:
            raise Refused("too-few")
        self.evening.shuffling = shuffle.begin(self.evening, lineup, self._entropy(32))
        self.evening.paused = False
        self._round_ends_at = self.presence.now + shuffle.LONGEST_ROUND

    def _round_due(self, shuffling: Shuffling) -> float:
        # After a restart nobody is here yet, though they are all on their way back.
        just_restarted = self.evening.restarts and self.presence.now < shuffle.LONGEST_ROUND
        waiting = just_restarted or shuffle.awaits_someone(shuffling, self.evening, self.presence)
        return self._round_ends_at if waiting else 0

    def _end_round(self, shuffling: Shuffling) -> None:
        evening = self.evening
        if not shuffling.revealing:
            shuffling.revealing = True
            self._round_ends_at = self.presence.now + shuffle.LONGEST_ROUND
            return
        evening.shuffling, evening.sitting = None, shuffle.deal(shuffling)
        self.dealer = Dealer(evening.sitting, evening, self.presence)
        for member in evening.members:
            member.guess = None
        if evening.result:
            evening.result.record = None

    def _unscored_winner(self) -> Seat | None:
        """The last move goes out alone, and so waits for no standings, record or shuffle check."""
        if self.dealer and self.dealer.sitting.number > self.evening.games_played:
            return self.dealer.game.board.winner
        return None
