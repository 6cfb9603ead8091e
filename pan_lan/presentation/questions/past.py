"""The evenings and the games that this computer has kept."""

from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Final, NamedTuple

from pan_lan.engine.record import BadRecord, replay
from pan_lan.presentation.choices import HomeChoice, PastEvening, PastGame, PastLeague
from pan_lan.presentation.displays.sheet import evening_title
from pan_lan.presentation.language import _, ngettext
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.runtime.problem import Problem
from pan_lan.store.records import past_games, read_record
from pan_lan.store.results import past_evenings, read_results

EVENINGS_LISTED: Final = 10
GAMES_LISTED: Final = 30


class _Summary(NamedTuple):
    played: datetime
    players: int
    winner: str | None


def past() -> Question[HomeChoice]:
    evenings = list(filter(None, map(_past_evening, past_evenings()[:EVENINGS_LISTED])))
    if len(evenings) > 1:
        league = Option(_("League"), PastLeague(), (_("of several evenings"),), "l", stays=True)
        evenings.insert(0, league)
    summaries = {path: _summary(path) for path in past_games()[:GAMES_LISTED]}
    options = [*evenings, *(_past_game(path, game) for path, game in summaries.items() if game)]
    prompt = _("Which one?") if options else _("No game has been played yet.")
    return Question(prompt, options, default=int(len(evenings) > 1))


def _past_evening(path: Path) -> Option[HomeChoice] | None:
    try:
        results = read_results(path)
    except Problem:
        return None
    winners = ", ".join(row.name for row in results.players if row.place == 1)
    outcome = f"★ {results.champion or winners}" if results.over else _("unfinished")
    details = outcome, _players(len(results.players))
    return Option(evening_title(results), PastEvening(path), details, stays=True)


def _players(count: int) -> str:
    return ngettext("{count} player", "{count} players", count).format(count=count)


def _past_game(path: Path, game: _Summary) -> Option[HomeChoice]:
    outcome = _("unfinished") if game.winner is None else f"★ {game.winner}"
    players = _players(game.players)
    return Option(f"{game.played:%Y-%m-%d %H:%M}", PastGame(path), (outcome, players), stays=True)


@lru_cache(maxsize=GAMES_LISTED)
def _summary(path: Path) -> _Summary | None:
    try:
        record, played = read_record(path), datetime.fromtimestamp(path.stat().st_mtime)
    except (BadRecord, OSError):
        return None
    winner = replay(record).board.winner
    return _Summary(played, len(record.players), None if winner is None else record.players[winner])
