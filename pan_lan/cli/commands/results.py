"""`pan-lan results`: an evening's results, or a league of several."""

import json
import os
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Final

import typer

from pan_lan.cli.columns import in_columns
from pan_lan.cli.options import Json
from pan_lan.cli.output import complain
from pan_lan.plain.console import Console
from pan_lan.presentation.displays.sheet import NAME_COLUMN, Sheet, sheet
from pan_lan.presentation.language import _
from pan_lan.presentation.league import doubts
from pan_lan.presentation.report import Report
from pan_lan.presentation.spreadsheets import spreadsheet
from pan_lan.protocol.text import clean_name
from pan_lan.runtime.console.shell import matching
from pan_lan.runtime.problem import Problem
from pan_lan.store.exports import write_export
from pan_lan.store.profile import Profile
from pan_lan.store.results import (
    NotResults,
    Results,
    json_files,
    past_evenings,
    read_results,
    true_copies,
)
from pan_lan.web.results_page import results_page

_FORMS: Final[dict[str, Callable[[Report], bytes]]] = {
    "json": lambda report: "".join(f"{json.dumps(row)}\n" for row in report.records()).encode(),
    "csv": lambda report: spreadsheet(report.records()),
    "html": lambda report: results_page(report).encode(),
}


def results(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE…]",
            readable=False,
            help=_(
                "Several, or a folder, make a league. Leave them out for this computer's last "
                "evening."
            ),
        ),
    ] = None,
    same: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=NAME",
            help=_("In a league, count the first name as the second. It may be repeated."),
        ),
    ] = None,
    as_json: Json = False,
    as_csv: Annotated[bool, typer.Option("--csv", help=_("Print it for a spreadsheet."))] = False,
    as_html: Annotated[bool, typer.Option("--html", help=_("Print it as a web page."))] = False,
    teams: Annotated[
        bool, typer.Option("--teams", help=_("Give the teams in place of the people."))
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            readable=False,
            help=_("Write this file. Its name ends in .html, .csv or .json."),
        ),
    ] = None,
) -> None:
    form = _form({"json": as_json, "csv": as_csv, "html": as_html}, output)
    aliases = [_alias(pair) for pair in same or ()]
    copies = _read(matching(files) or past_evenings()[:1])
    report = Report(list(true_copies(copies).values()), aliases, teams)
    if teams and not report.teams:
        raise Problem("Nobody played for a team in these results. Leave out --teams.")
    for doubt in doubts(copies, aliases, teams):
        complain(doubt)
    if form is None:
        Console(Profile.open()).say(*_lines(sheet(report)))
    elif output:
        write_export(output, _FORMS[form](report))
    else:
        sys.stdout.buffer.write(_FORMS[form](report))


def _form(flags: dict[str, bool], output: Path | None) -> str | None:
    asked = [form for form, is_given in flags.items() if is_given]
    if len(asked) > 1:
        raise typer.BadParameter(_("Choose one of --json, --csv and --html."))
    if output is None:
        return asked[0] if asked else None
    form = output.suffix.lower().removeprefix(".")
    if form not in _FORMS:
        raise typer.BadParameter(_("The name after -o must end in .html, .csv or .json."))
    if asked not in ([], [form]):
        words = _("The name after -o ends in .{form}, so leave out --{flag}.")
        raise typer.BadParameter(words.format(form=form, flag=asked[0]))
    return form


def _alias(pair: str) -> tuple[str, str]:
    # A name may itself begin with an equals sign.
    names = re.fullmatch("(.+?)=(.+)", pair)
    if not (names and all(map(clean_name, names.groups()))):
        raise typer.BadParameter(_('--same takes two names, as in --same "Sam=Samuel".'))
    return clean_name(names[1]), clean_name(names[2])


def _read(paths: Sequence[Path]) -> dict[Path, Results]:
    """All or nothing: a league that lacks an evening would look right and be wrong."""
    if not paths:
        raise Problem("No evening has been played on this computer yet. Name a results file.")
    copies: dict[Path, Results] = {}
    is_whole = True
    for named in paths:
        is_a_folder = os.path.isdir(named.expanduser())  # noqa: PTH112 - it never raises
        found = {}
        for path in json_files(named.expanduser()) if is_a_folder else [named]:
            try:
                found[path] = read_results(path)
            except Problem as problem:
                if is_a_folder and isinstance(problem, NotResults):
                    complain(Problem("This is no evening's results, so it is left out."), path)
                else:
                    complain(problem, path)
                    is_whole = False
        if is_whole and not found:
            complain(Problem("No results file was found in this folder. Check its name."), named)
            is_whole = False
        copies |= found
    if not is_whole:
        raise typer.Exit(1)
    return copies


def _lines(shown: Sheet) -> list[str]:
    table = in_columns([shown.columns, *shown.rows], NAME_COLUMN)
    teams = _lines(shown.teams) if shown.teams else []
    return [shown.title, *table, *shown.notes, *shown.awards, *teams]
