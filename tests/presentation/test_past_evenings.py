"""Past evenings, their league and saving them, through pages and picks alone."""

from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from pan_lan.cli.home import home_page
from pan_lan.presentation.language import Voice
from pan_lan.presentation.viewer import Viewer
from pan_lan.store.profile import Profile
from pan_lan.store.results import ResultRow, save_results
from pan_lan.web.results_page import results_page
from tests.support.pages import page, pick, titles
from tests.support.results import TOURNAMENT


@asynccontextmanager
async def past_evenings():
    save_results(TOURNAMENT)
    for day, host in ((1, "Attic"), (2, "Cellar")):
        players = ResultRow(1, "Thaïs", 12, 1, 1, team="IT"), ResultRow(2, host, 0, 0, 1)
        date = datetime(2027, 1, day)
        save_results(replace(TOURNAMENT, evening=host, host=host, date=date, players=players))
    viewer = Viewer(Profile(None), Voice("en"))
    viewer.results_page = results_page
    async with viewer.looking_at(home_page(viewer, "127.0.0.1")):
        pick(viewer, "Past evenings")
        yield viewer


def save(viewer, form):
    page(viewer)
    viewer.stack[-1].press("s")
    pick(viewer, form)
    news = page(viewer).asked.prompt
    pick(viewer, "Close")
    return news


def saved(viewer, form):
    return Path(save(viewer, form).removeprefix("Saved as "))


async def test_an_older_evening_is_saved_where_the_screen_says_and_over_no_other_file():
    async with past_evenings() as viewer:
        pick(viewer, "Kitchen's evening, 2026-12-18")
        first = saved(viewer, "A web page")
        assert "<title>Kitchen" in first.read_text("utf-8") and saved(viewer, "A web page") == first
        first.write_text("edited")
        assert saved(viewer, "A web page").name == "pan-lan-2026-12-18-2.html"
        assert first.read_text() == "edited"
        assert '1,"Thaïs",24,1,3' in saved(viewer, "A spreadsheet").read_text("utf-8")


async def test_a_save_that_fails_says_why(home):
    async with past_evenings() as viewer:
        (home / "exports").write_text("")
        pick(viewer, "Kitchen's evening, 2026-12-18")
        assert save(viewer, "A web page").startswith("Cannot write to")


async def test_the_league_is_of_the_evenings_that_were_picked():
    async with past_evenings() as viewer:
        pick(viewer, "League", "Attic's evening, 2027-01-01", "Show the league")
        league = page(viewer).body
        assert dict(zip(league.columns, league.rows[0], strict=True)) == {
            **{"#": "1", "Name": "Thaïs", "Points": "36", "Per game": "9.0"},
            **{"Wins": "2", "Games": "4", "Titles": "2", "Team": "IT"},
        }
        assert "Attic" not in repr(league.rows) and "Cellar" in repr(league.rows)
        viewer.stack[-1].press("e")
        assert page(viewer).body.rows == (("1", "IT", "12.0", "12", "1"),)
        assert saved(viewer, "A spreadsheet").name == "pan-lan-league-teams-2027-01-02.csv"
        viewer.stack[-1].escape()
        pick(viewer, "Leave all out", "Show the league")
        assert "Count all" in titles(viewer)
