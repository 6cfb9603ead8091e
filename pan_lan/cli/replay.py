"""`pan-lan replay`: step through saved games, or print where each one stands."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pan_lan.cli.options import Json, Plain
from pan_lan.cli.output import complain, emit
from pan_lan.ui.language import explain

if TYPE_CHECKING:
    from pan_lan.engine.board import Board
    from pan_lan.engine.record import Record


def replay(
    files: Annotated[list[Path], typer.Argument(metavar="FILE…", readable=False)],
    plain: Plain = False,
    as_json: Json = False,
) -> None:
    from pan_lan.engine.record import BadRecord
    from pan_lan.engine.record import replay as replay_record
    from pan_lan.store.records import read_record

    failed = False
    for path in files:
        try:
            record = read_record(path)
        except BadRecord as problem:
            failed = True
            complain(problem, path)
            if as_json:
                emit(error=explain(problem), move=problem.move)
            continue
        if as_json:
            emit(**_summary(replay_record(record).board))
        else:
            _step_through(record, plain)
    raise typer.Exit(int(failed))


def _summary(board: "Board") -> dict[str, object]:
    return {
        "phase": board.phase,
        "trick_winners": [trick.winner for trick in board.tricks],
        "piles": board.piles,
        "order": board.order,
        "to_move": board.to_move,
        "clicks": board.clicks,
        "eliminated": board.eliminated,
        "winner": board.winner,
    }


def _step_through(record: "Record", plain: bool) -> None:
    from pan_lan.cli.screen import is_plain, show

    if is_plain(plain) or not sys.stdout.isatty():
        from pan_lan.ui.plain.records import print_replay

        print_replay(record)
        return
    from pan_lan.ui.past.replay import ReplayScreen

    show(lambda: ReplayScreen(record))
