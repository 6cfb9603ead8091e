"""What `--tables`, `--rounds`, `--minutes`, `--final` and `--players` ask of an evening."""

import typer

from pan_lan.presentation.language import _
from pan_lan.protocol.rounds import MOST_TABLES, Arrangement, Schedule
from pan_lan.protocol.table_sizes import BEST_SIZE


def schedule_of(rounds: int | None, minutes: int | None, final: int | None) -> Schedule:
    if minutes is not None and rounds is not None:
        raise typer.BadParameter(_("--minutes decides the number of rounds. Leave out --rounds."))
    if final is not None and rounds is None and minutes is None:
        raise typer.BadParameter(_("--final goes with --rounds or --minutes. Add one of them."))
    return Schedule(minutes or 0, 1 if final is None else final)


def arrangement_of(
    tables: str | None,
    rounds: int | None,
    players: int | None,
    seats: int,
    games: int | None,
    schedule: Schedule,
) -> Arrangement:
    most = _most_tables(tables)
    if rounds is not None or schedule.minutes:
        if games is not None:
            raise typer.BadParameter(_("A tournament counts rounds or minutes. Leave out --games."))
        if seats < BEST_SIZE and schedule.final_games:
            raise typer.BadParameter(
                _("A final has four players. Give --seats 4 or more, or --final 0.")
            )
        return Arrangement("tournament", rounds or 1, most)
    if tables is None and players is not None:
        raise typer.BadParameter(
            _("--players goes with --tables, --rounds or --minutes. Add one of them.")
        )
    if tables is None or (most == 1 and players is None):
        return Arrangement()
    return Arrangement("free-play", most_tables=most)


def _most_tables(typed: str | None) -> int | None:
    if typed is None or typed == "auto":
        return None
    if typed not in map(str, range(1, MOST_TABLES + 1)):
        words = _("--tables is auto, or a number from 1 to {most}.")
        raise typer.BadParameter(words.format(most=MOST_TABLES))
    return int(typed)
