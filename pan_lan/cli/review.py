"""`pan-lan review`: luck and skill in a saved game."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from pan_lan.cli.options import Plain
from pan_lan.cli.output import complain


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", readable=False)], plain: Plain = False
) -> None:
    from pan_lan.cli.screen import is_plain, show
    from pan_lan.engine.record import BadRecord
    from pan_lan.store.records import read_record

    try:
        record = read_record(file)
    except BadRecord as problem:
        complain(problem, file)
        raise typer.Exit(1) from problem
    if is_plain(plain) or not sys.stdout.isatty():
        from pan_lan.ui.plain.records import print_review

        print_review(record)
        return
    from pan_lan.ui.past.review import ReviewScreen

    show(lambda: ReviewScreen(record))
