"""Results as one page to keep or send round. It loads nothing and runs nothing."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from pan_lan.presentation.displays.sheet import NAME_COLUMN, Chart, Sheet, sheet
from pan_lan.presentation.language import _, current_voice
from pan_lan.presentation.report import Report
from pan_lan.presentation.spreadsheets import spreadsheet

_STYLE = Path(__file__).with_name("results.css")
_COLOURS = 6


def results_page(report: Report) -> str:
    shown = sheet(report)
    parts = [
        *_podium(shown.steps),
        *_list("awards", shown.awards),
        *(_teams(shown.teams) if shown.teams else ()),
        *_table(shown, "name"),
        *_paragraphs(shown.footnotes),
        *(_chart(shown.chart) if shown.chart else ()),
        _link_to_the_spreadsheet(report),
    ]
    notes, body = "\n".join(_paragraphs(shown.notes)), "\n".join(parts)
    return f"""<!doctype html>
<html lang="{current_voice().language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{escape(shown.title)}</title>
<style>
{_STYLE.read_text("utf-8")}</style>
</head>
<body>
<main>
<header>
<p class="game"><span>Pan,</span> t'es mort&nbsp;!</p>
<h1>{escape(shown.title)}</h1>
{notes}
</header>
{body}
</main>
</body>
</html>
"""


def _paragraphs(texts: Sequence[str]) -> Iterator[str]:
    return (f"<p>{escape(text)}</p>" for text in texts)


def _list(kind: str, texts: Sequence[str]) -> Iterator[str]:
    if texts:
        yield f'<ul class="{kind}">{"".join(f"<li>{escape(text)}</li>" for text in texts)}</ul>'


def _podium(steps: Sequence[tuple[int, str]]) -> Iterator[str]:
    if steps:
        yield '<ol class="podium">'
        for place, name in steps:
            yield f'<li class="step{min(place, 3)}"><bdi>{escape(name)}</bdi><p>{place}</p></li>'
        yield "</ol>"


def _teams(teams: Sheet) -> Iterator[str]:
    yield f'<section class="teams">\n<h2>{escape(teams.title)}</h2>'
    yield from _paragraphs(teams.notes)
    yield from _table(teams, "name team")
    yield "</section>"


def _table(shown: Sheet, class_of_names: str) -> Iterator[str]:
    def cells(tag: str, row: Sequence[str]) -> str:
        return "".join(
            f'<{tag} class="{class_of_names}"><bdi>{escape(text)}</bdi></{tag}>'
            if place == NAME_COLUMN
            else f"<{tag}>{escape(text)}</{tag}>"
            for place, text in enumerate(row)
        )

    yield '<div class="table" tabindex="0">\n<table>'
    yield f"<thead><tr>{cells('th', shown.columns)}</tr></thead>\n<tbody>"
    for number, row in enumerate(shown.rows):
        opening = '<tr class="first">' if number < shown.winners else "<tr>"
        yield f"{opening}{cells('td', row)}</tr>"
    yield "</tbody>\n</table>\n</div>"


def _link_to_the_spreadsheet(report: Report) -> str:
    """The sheet travels inside the page, so whoever is sent the page has both."""
    address = "data:text/csv;base64," + b64encode(spreadsheet(report.records())).decode()
    words = escape(_("Save as a spreadsheet"))
    return f'<p class="sheet"><a download="pan-lan-results.csv" href="{address}">{words}</a></p>'


def _chart(chart: Chart) -> Iterator[str]:
    longest = max((sum(bar.parts) for bar in chart.bars), default=0) or 1
    yield f'<figure class="chart">\n<figcaption>{escape(chart.title)}</figcaption>\n<p class="key">'
    for number, part in enumerate(chart.parts):
        yield f'<span class="part{number % _COLOURS}">{escape(part)}</span>'
    yield "</p>"
    for bar in chart.bars:
        parts = "".join(
            f'<span class="part{number % _COLOURS}" style="width:{100 * points / longest:.2f}%">'
            f"{points}</span>"
            for number, points in enumerate(bar.parts)
            if points
        )
        yield f'<bdi>{escape(bar.name)}</bdi><div class="bar">{parts}</div>'
    yield "</figure>"
