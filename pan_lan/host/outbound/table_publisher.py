"""What the guests of several tables are told: each table apart, and what changed in the room."""

from collections.abc import Callable
from math import inf

from pan_lan.host.controller import EveningController
from pan_lan.host.game.dealer import milliseconds
from pan_lan.host.game.table_runner import TableRunner
from pan_lan.host.outbound import public
from pan_lan.host.outbound.changes import Changes
from pan_lan.host.outbound.table_summaries import summaries
from pan_lan.host.state.table import Shuffling
from pan_lan.protocol import room_changes
from pan_lan.protocol.limits import HEARTBEAT
from pan_lan.protocol.news import Recap, RoomNews, TableNews
from pan_lan.protocol.requests import Look
from pan_lan.protocol.room import Room


class TablePublisher:
    def __init__(self, controller: EveningController, stamp: Callable[[], int]) -> None:
        self._controller = controller
        self._clock = controller.clock
        self._stamp = stamp
        self._room: Room | None = None
        self._edition = 0
        self._room_due = inf
        self._tables_due: dict[int, float] = {}

    @property
    def heartbeat_at(self) -> float:
        return min([self._room_due, *self._tables_due.values()])

    def news(self, changes: Changes) -> list[RoomNews | TableNews]:
        evening = self._controller.evening
        if not (evening.in_rounds or self._room):
            return []
        wants_room = changes.room or self._clock.now >= self._room_due
        if evening.phase == "open" or evening.has_another_host:
            # The room says where to sit, so a guest needs it before any table.
            return [*self._room_news(wants_room), *self._table_news(changes, of_all=False)]
        # A guest stops listening when the room says "over", so the last results go ahead of it.
        return [*self._table_news(changes, of_all=wants_room), *self._room_news(wants_room)]

    def recap(self, look: Look) -> Recap | None:
        """What one guest lacks, as of the latest news."""
        if self._room is None:
            return None
        seq, whole = self._stamp(), None
        if look.room:
            news = room_changes.changes(None, self._room)
            whole = RoomNews(seq, self._edition, None, news, *self._countdowns())
        wanted = (runner for runner in self._runners() if runner.number in look.tables)
        return Recap(seq, whole, tuple(self._table(runner, seq) for runner in wanted))

    def _runners(self) -> list[TableRunner]:
        return self._controller.runners if self._controller.evening.round else []

    def _room_news(self, is_wanted: bool) -> list[RoomNews]:
        if not is_wanted:
            return []
        room, before, since = room_of_tables(self._controller), self._room, self._edition
        if room == before and self._clock.now < self._room_due:
            return []
        seq = self._stamp()
        if room != before:
            self._edition = seq
        # A host that is on its way out answers no `Look`, so it tells the whole room.
        if room.over or room.is_changing_hosts or (before and _stage(before) != _stage(room)):
            before = None
        # A room with no rounds is the last word here: it sends everyone back to the one table.
        self._room = room if room.rounds else None
        self._room_due = self._clock.now + HEARTBEAT if room.rounds else inf
        news = room_changes.changes(before, room)
        return [RoomNews(seq, self._edition, since if before else None, news, *self._countdowns())]

    def _table_news(self, changes: Changes, of_all: bool) -> list[TableNews]:
        now, runners = self._clock.now, self._runners()
        if len(self._tables_due) > len(runners):
            self._tables_due.clear()
        news = []
        for runner in runners:
            has_changed = runner.number in changes.tables or runner.number in changes.games
            if of_all or has_changed or now >= self._tables_due.get(runner.number, 0):
                self._tables_due[runner.number] = now + HEARTBEAT
                news.append(self._table(runner, self._stamp()))
        return news

    def _table(self, runner: TableRunner, seq: int) -> TableNews:
        evening, number = self._controller.evening, runner.number
        table = runner.table(evening)
        if isinstance(table.phase, Shuffling):
            # A round's games are numbered in the order of its tables.
            settled = table.phase.number - number
            return TableNews(seq, number, settled, shuffle=public.shuffle(table.phase))
        assert runner.dealer, "every table of a round has had a game"
        game = runner.dealer.news(evening)
        result = None if table.seated else evening.result_at(number)
        return TableNews(seq, number, game.number - number, game, None, result, table.guesses)

    def _countdowns(self) -> tuple[int | None, int | None]:
        """To the next deal, and to the end of the evening."""
        controller = self._controller
        due, left = controller.deal_due(), controller.timekeeper.seconds_left(controller.evening)
        deals_in = None if due is None or due == inf else milliseconds(due - self._clock.now)
        return deals_in, None if left is None else milliseconds(left)


def room_of_tables(controller: EveningController) -> Room:
    evening, presence = controller.evening, controller.presence
    wait, is_early = controller.round_clock.wait(evening), controller.timekeeper.ends_early(evening)
    return public.room(evening, presence, controller.status, summaries(controller), wait, is_early)


def _stage(room: Room) -> tuple[object, ...]:
    rounds = room.rounds
    return (rounds.round, rounds.is_final, rounds.final_game, rounds.phase) if rounds else ()
