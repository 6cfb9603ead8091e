"""`pan-lan replay`: step through saved games, or print where each one stands."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from pan_lan.cli.front_ends import present
from pan_lan.cli.options import Json, Plain
from pan_lan.cli.output import complain, emit
from pan_lan.engine.board import Board
from pan_lan.engine.record import BadRecord
from pan_lan.engine.record import replay as replay_record
from pan_lan.presentation.language import explain
from pan_lan.presentation.presenters.review import whole_replay
from pan_lan.runtime.console.shell import matching
from pan_lan.store.records import read_record


def replay(
    files: Annotated[list[Path], typer.Argument(metavar="FILE…", readable=False)],
    plain: Plain = False,
    as_json: Json = False,
) -> None:

    failed = False
    for path in matching(files):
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
            present(partial(whole_replay, record=record), plain or not sys.stdout.isatty())
    raise typer.Exit(int(failed))


def _summary(board: Board) -> dict[str, object]:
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
