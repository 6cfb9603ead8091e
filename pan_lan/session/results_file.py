"""The evening's results file, on the host's laptop and on each guest's."""

from datetime import datetime
from pathlib import Path

from pan_lan.protocol.room import Room
from pan_lan.protocol.standings import Standing
from pan_lan.runtime.problem import Problem
from pan_lan.store.results import ResultAward, ResultRow, Results, save_results


class ResultsFile:
    def __init__(self, evening_id: str, host: str) -> None:
        self.path: Path | None = None
        """None until it has been saved."""
        self._evening_id = evening_id
        self._host = host
        self._tried: tuple[object, ...] | None = None

    def update(self, room: Room) -> None:
        """Write it if the results have changed since. A `Problem` says why it was not."""
        state = room.epoch, room.revision, _progress(room), room.host_name
        if state != self._tried:
            self._tried = state
            if results := results_of(self._evening_id, self._host, room):
                self.path = save_results(results)


def results_of(evening_id: str, host: str, room: Room) -> Results | None:
    """None until a game has been played. `host` is for a room that does not name its own."""
    games, is_over = _progress(room)
    standings = room.standings if "tables" in room.features else _by_wins(room)
    if not any(row.games for row in standings):
        return None
    leaders = [row.name for row in standings if row.place == 1]
    return Results(
        evening=evening_id,
        epoch=room.epoch if room.revision else None,
        revision=room.revision or None,
        host=room.host_name or host,
        date=datetime.now().astimezone().replace(microsecond=0),
        play=room.rounds.arrangement.format if room.rounds else "one-table",
        games=games,
        final_games=room.rounds.schedule.final_games if room.rounds else 1,
        over=is_over,
        champion=leaders[0] if is_over and len(leaders) == 1 else None,
        players=tuple(_row(standing, room) for standing in standings),
        awards=tuple(ResultAward(a.prize, room.name(a.person)) for a in room.awards if is_over),
    )


def unsaved_results(why: Problem) -> Problem:
    return Problem("Play goes on, but the evening's results are not saved. {why}", why=why)


def _row(standing: Standing, room: Room) -> ResultRow:
    return ResultRow(
        standing.place,
        standing.name,
        standing.points,
        standing.wins,
        standing.games,
        standing.rounds,
        standing.finalist,
        standing.few_games,
        standing.tie,
        room.team(standing.team) or None,
        standing.final,
        missed_the_final=bool(room.rounds and standing.person in room.rounds.missed_the_final),
    )


def _progress(room: Room) -> tuple[int, bool]:
    """How many games have ended, and whether the evening has."""
    games = room.games or (room.result.game if room.result and not room.rounds else 0)
    return games, room.over and not room.adjourned


def _by_wins(room: Room) -> tuple[Standing, ...]:
    """A host of the first release counts no points, and so nobody is given any."""
    players = sorted((p for p in room.people if p.games), key=lambda player: -player.wins)
    wins = [player.wins for player in players]
    return tuple(
        Standing(p.id, p.name, wins.index(p.wins) + 1, 0, p.wins, p.games) for p in players
    )
