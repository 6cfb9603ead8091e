"""The tables that a guest listens to: their own, and the one in sight. It may be the only one."""

from typing import Final

from msgspec.structs import replace

from pan_lan.client.auditor import Auditor
from pan_lan.client.known_table import KnownTable
from pan_lan.client.verdict import Checked
from pan_lan.protocol import consistency, wire
from pan_lan.protocol.news import RoomNews, TableNews
from pan_lan.protocol.requests import Contribute, Look, Pledge
from pan_lan.protocol.room import PersonId, Room
from pan_lan.protocol.room_changes import changed
from pan_lan.protocol.rounds import TableSummary

END_MOVES_BY: Final = 5.0


class KnownTables:
    def __init__(self, seq: int, auditor: Auditor, me: PersonId | None, in_rounds: bool) -> None:
        """In rounds, `auditor` hears only the guest's own games, as its games must be in order."""
        self.me = me
        self.in_rounds = in_rounds
        self.sight = 1
        """The number of the table in sight."""
        self.deals_at: float | None = None
        self.ends_at: float | None = None
        """When an evening that runs by the clock is expected to end."""
        self.view: Room | None = None
        """In rounds, the room with the shuffle, result and guesses of the table in sight."""
        self._auditor = auditor
        self._room: Room | None = None
        self._edition = self._newest_edition = 0
        self._seq = self._room_seq = self._own_seq = seq
        self._taken_to: int | None = None
        """The latest game of their own that the guest was taken to."""
        self.in_sight = KnownTable(auditor.blank() if in_rounds else auditor, seq)
        self._tables = {1: self.in_sight}

    @property
    def numbers(self) -> list[int]:
        return sorted(self._tables)

    @property
    def checked(self) -> Checked | None:
        """In rounds, an earlier game's check may be of another table, so it is not shown."""
        table = self.in_sight
        checked = (self._auditor if self.me in table.people else table.auditor).checked
        return None if self.in_rounds and checked and checked.game != table.number else checked

    def missing(self) -> Look | None:
        """What to ask for, rather than wait for a heartbeat or a whole room."""
        if not self.in_rounds:
            return None
        unheard = tuple(n for n, t in self._tables.items() if self._summary(n) and not t.number)
        is_behind = self._room is None or self._edition < self._newest_edition
        return Look(unheard, is_behind) if unheard or is_behind else None

    def share(self) -> Pledge | Contribute | None:
        """What this guest owes to a shuffle."""
        for table in self._tables.values():
            shuffle, dealt = table.shuffle, table.game.number if table.game else 0
            if shuffle and shuffle.game > dealt and self.me in shuffle.people:
                return self._auditor.witness(shuffle.game).share(shuffle, self.me)
        return None

    def know_me(self, me: PersonId | None) -> None:
        if me != self.me:
            self.me = me
            self._settle()

    def forget_the_wait(self) -> None:
        """After a silence it may be long over. The whole room is asked for again, to find out."""
        if self._room and (rounds := self._room.rounds) and rounds.wait:
            self._room, self._edition = replace(self._room, rounds=replace(rounds, wait=None)), 0
            self._settle()

    def watch(self, table: int) -> None:
        if self._summary(table):
            self.sight = table
            self._settle()

    def hear_room(self, news: RoomNews, now: float) -> None:
        if news.seq <= self._room_seq:
            return
        fits = news.since is None or (self._room is not None and news.since == self._edition)
        if fits and (news.since is None or news.edition != self._edition):
            self._room = _assembled(None if news.since is None else self._room, news)
            self._edition = news.edition
        elif not fits and self._room and self._room.adjourned:
            # A host that has stopped sends only whole rooms, so this one has resumed.
            self._room = replace(self._room, over=False, adjourned=False, awards=())
        self._room_seq, self._newest_edition = news.seq, news.edition
        self.deals_at = None if news.deals_in is None else now + news.deals_in / 1000
        self._expect_the_end(None if news.ends_in is None else now + news.ends_in / 1000)
        self._settle()
        self._seq = max(self._seq, news.seq)

    def hear_table(self, news: TableNews, now: float) -> None:
        table, me = self._tables.get(news.table), self.me
        if table is None or news.seq <= table.seq:
            return
        shown = table.shuffle, table.result, table.guesses, self.sight
        if news.game:
            table.follow(news.game, now)
        elif self.in_rounds:
            # At an evening of one table, the last game stays on show until the next is dealt.
            table.game = table.closes_at = None
        table.shuffle, table.result, table.guesses = news.shuffle, news.result, news.guesses
        table.seq, self._seq = news.seq, max(self._seq, news.seq)
        if me not in table.people:
            table.auditor.see_table(news, me)
        elif news.seq > self._own_seq:
            self._own_seq = news.seq
            self._auditor.see_table(news, me)
            movers = news.game.board.to_move if news.game else ()
            if table is not self.in_sight and any(table.people[seat] == me for seat in movers):
                # Nobody misses their move for looking elsewhere.
                self.sight = news.table
        if shown != (table.shuffle, table.result, table.guesses, self.sight):
            self._settle()

    def _expect_the_end(self, at: float | None) -> None:
        """Each packet's delay differs a little, which must not make a new scene every second."""
        if at is None or self.ends_at is None or abs(at - self.ends_at) > END_MOVES_BY:
            self.ends_at = at

    def _settle(self) -> None:
        """Go to a game of our own that was just dealt, and listen to no table needlessly."""
        own = self._room.table_of(self.me) if self._room else None
        if own and own.game != self._taken_to:
            self.sight, self._taken_to = own.number, own.game
        elif not self._summary(self.sight):
            self.sight = 1
        wanted = {self.sight}
        if own and own.game not in self._auditor.records:
            wanted.add(own.number)
        self._tables = {number: self._current(number) for number in wanted}
        self.in_sight = self._tables[self.sight]
        self.view = self._room and _seen_from(self._room, self.in_sight)

    def _current(self, number: int) -> KnownTable:
        table, summary = self._tables.get(number), self._summary(number)
        if table is None or (summary and 0 < table.number < summary.game):
            return KnownTable(self._auditor.blank(), self._seq)
        return table

    def _summary(self, table: int) -> TableSummary | None:
        return self._room.rounds.table(table) if self._room and self._room.rounds else None


def _assembled(before: Room | None, news: RoomNews) -> Room:
    try:
        room = changed(before, news.changes)
    except ValueError as why:
        raise wire.Nonsense from why
    if not consistency.room_holds(room, seats=0):
        raise wire.Nonsense
    return room


def _seen_from(room: Room, table: KnownTable) -> Room:
    guesses = dict(table.guesses)
    people = (replace(p, guess=guesses[p.id]) if p.id in guesses else p for p in room.people)
    return replace(room, people=tuple(people), shuffle=table.shuffle, result=table.result)
