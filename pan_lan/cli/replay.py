from pathlib import Path

from pan_lan.cli.options import Json


def replay(files: list[Path], as_json: Json = False) -> None:
    from pan_lan.cli.output import emit
    from pan_lan.engine import record
    from pan_lan.store.records import read_record

    for path in files:
        emit(winner=record.replay(read_record(path)).board.winner)
