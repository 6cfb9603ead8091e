"""The results of an evening or of a league, as a table and a chart."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar, get_args

from pan_lan.presentation.language import _, ngettext
from pan_lan.presentation.league import league
from pan_lan.presentation.report import Report
from pan_lan.presentation.teams import TeamRow
from pan_lan.presentation.words import absence, final, scores, teams, terms
from pan_lan.protocol.room import Prize
from pan_lan.store.results import ResultRow, Results

NAME_COLUMN = 1

Row = TypeVar("Row")
Column = tuple[str, Callable[[Row], object]]
"""Its title, and how to read its cell from a row."""


class ChartBar(NamedTuple):
    name: str
    parts: tuple[int, ...]


class Chart(NamedTuple):
    title: str
    parts: tuple[str, ...]
    bars: tuple[ChartBar, ...]


class Sheet(NamedTuple):
    title: str
    notes: tuple[str, ...]
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    winners: int
    """How many rows, from the top, share first place."""
    steps: tuple[tuple[int, str], ...] = ()
    """The places and names of the podium, once there is one."""
    chart: Chart | None = None
    awards: tuple[str, ...] = ()
    footnotes: tuple[str, ...] = ()
    """What only a page has the space for."""
    teams: "Sheet | None" = None


def sheet(report: Report) -> Sheet:
    if report.of_teams:
        return _of_the_teams(report, _title(report))
    people = _of_a_league(report) if report.is_a_league else _of_an_evening(report.evenings[0])
    return people._replace(teams=_of_the_teams(report, _("Teams")) if report.teams else None)


def evening_title(results: Results) -> str:
    return _("{name}'s evening, {date}").format(name=results.host, date=f"{results.date:%Y-%m-%d}")


def _title(report: Report) -> str:
    if report.is_a_league:
        return _("League of {count} evenings").format(count=len(report.evenings))
    return evening_title(report.evenings[0])


def _of_a_league(report: Report) -> Sheet:
    rows = league(report.evenings, report.same)
    dates = [f"{each.date:%Y-%m-%d}" for each in report.evenings]
    span = _("From {first} to {last}.").format(first=dates[0], last=dates[-1])
    columns = *_usual_columns(with_the_average=True), (_("Titles"), lambda row: row.titles)
    return Sheet(
        _title(report),
        (span, _("Ranked by points, then wins.")),
        *_table(rows, [*columns, *_team_column(rows)]),
        sum(row.place == 1 for row in rows),
        _steps(rows),
        _chart(_("Points by evening"), dates, rows),
    )


def _of_an_evening(results: Results) -> Sheet:
    rows = results.players
    numbers = range(1, 1 + max((len(row.rounds) for row in rows), default=0))
    columns = _usual_columns(with_the_average=results.play == "free-play")
    if any(row.final for row in rows):
        columns.append((_("Final"), lambda row: sum(row.final) if row.final else "-"))
    # The rounds can be too many to see at once, so they come last.
    columns += [*_team_column(rows), *map(_round_column, numbers)]
    rounds = [_("Round {number}").format(number=number) for number in numbers]
    ties = (scores.why_ahead(a.name, b.name, b.tie) for a, b in pairwise(rows) if b.tie)
    missed = absence.lost_their_seats([row.name for row in rows if row.missed_the_final])
    return Sheet(
        evening_title(results),
        tuple(filter(None, _notes(results))),
        *_table(rows, columns),
        sum(row.place == 1 for row in rows),
        _steps(rows) if results.over else (),
        _chart(_("Points by round") if rounds else _("Points"), rounds, rows),
        tuple(_awards(results)),
        tuple(filter(None, [missed, *ties])),
    )


def _of_the_teams(report: Report, title: str) -> Sheet:
    rows, is_over = report.teams, report.is_a_league or report.evenings[0].over
    columns: list[Column[TeamRow]] = [
        ("#", lambda row: row.place),
        (_("Team"), lambda row: row.team),
        (_("Per game"), lambda row: terms.average(row.points, row.games)),
        (_("Points"), lambda row: row.points),
        (_("Games"), lambda row: row.games),
    ]
    best = teams.winners(rows) if is_over else ""
    notes = best and f"{best}.", teams.how_they_are_ranked(rows)
    winners = sum(row.place == 1 for row in rows)
    return Sheet(title, tuple(filter(None, notes)), *_table(rows, columns), winners)


def _notes(results: Results) -> Iterator[str]:
    if results.champion:
        yield terms.labelled(_("Champion"), results.champion) + "."
    games = ngettext("{count} game", "{count} games", results.games).format(count=results.games)
    yield f"{games}." if results.over else _("{games} so far.").format(games=games)
    if results.over and results.play == "tournament":
        yield final.what_decided(results.players, results.final_games)
    if any(row.finalist for row in results.players):
        yield _("★ played the final, which adds no points.")
    yield scores.why_some_are_last(results.players)


def _awards(results: Results) -> Iterator[str]:
    for prize in get_args(Prize):
        for award in results.awards:
            if award.prize == prize:
                yield terms.labelled(terms.prize(prize), award.name)


def _steps(rows: Sequence[ResultRow]) -> tuple[tuple[int, str], ...]:
    return tuple((row.place, row.name) for row in rows[:3] if row.games)


def _usual_columns(with_the_average: bool) -> list[Column[ResultRow]]:
    average: Column[ResultRow] = _("Per game"), lambda row: terms.average(row.points, row.games)
    return [
        ("#", lambda row: "★ " * row.finalist + str(row.place)),
        (_("Name"), lambda row: row.name),
        (_("Points"), lambda row: row.points),
        *[average] * with_the_average,
        (_("Wins"), lambda row: row.wins),
        (_("Games"), lambda row: row.games),
    ]


def _round_column(number: int) -> Column[ResultRow]:
    def cell(row: ResultRow) -> object:
        points = _padded(row, number)[-1]
        return "-" if points is None else points

    return _("R{number}").format(number=number), cell


def _team_column(rows: Sequence[ResultRow]) -> list[Column[ResultRow]]:
    return [(_("Team"), lambda row: row.team or "-")] if any(row.team for row in rows) else []


def _table(
    rows: Sequence[Row], columns: Sequence[Column[Row]]
) -> tuple[tuple[str, ...], tuple[tuple[str, ...], ...]]:
    cells = (tuple(str(cell(row)) for _title, cell in columns) for row in rows)
    return tuple(title for title, _cell in columns), tuple(cells)


def _chart(title: str, parts: Sequence[str], rows: Sequence[ResultRow]) -> Chart:
    bars = (
        ChartBar(
            row.name, tuple(points or 0 for points in _padded(row, len(parts))) or (row.points,)
        )
        for row in rows
    )
    return Chart(title, tuple(parts), tuple(bars))


def _padded(row: ResultRow, rounds: int) -> tuple[int | None, ...]:
    return (*row.rounds, *[None] * rounds)[:rounds]
