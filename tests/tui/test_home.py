import asyncio
import re
from time import time

import pytest

from pan_lan.cli import home_sessions
from pan_lan.net.address import parse_address
from pan_lan.net.discovery import nearby
from pan_lan.presentation.page import Welcome
from pan_lan.runtime.problem import Problem
from pan_lan.store.profile import Profile
from pan_lan.store.records import record_path, write_record
from pan_lan.store.results import save_results
from tests.support.desk import at_home
from tests.support.games import random_record
from tests.support.journals import left_behind
from tests.support.processes import free_port
from tests.support.results import STANDINGS, TOURNAMENT
from tests.support.visits import guest_at
from tests.support.weak_link import hurry, weak_link


async def test_enter_deals_a_solo_game_and_leaving_comes_home():
    async with at_home() as desk:
        await desk.press("enter")
        await desk.sees("Trick 1 of 4")
        await desk.press("q", "enter")
        await desk.sees("Play solo")


async def test_a_past_game_is_listed_and_replays():
    write_record(random_record(3), record_path("kitchen", 1))
    record_path("kitchen", 2).write_text("not a record")
    async with at_home() as desk:
        await desk.press("p")
        assert desk.text.count("4 players") == 1
        await desk.press("enter", "end")
        assert "wins!" in desk.text


async def test_a_wrong_address_is_explained_and_the_home_screen_stays():
    async with at_home() as desk:
        await desk.press("j", *f"127.0.0.1:{free_port()}", "enter")
        await desk.sees("No table is open")
        assert isinstance(desk.page.body, Welcome)


@pytest.mark.thorough
async def test_a_silent_table_is_tried_until_it_is_cancelled_or_answers(pan_lan, monkeypatch):
    hurry(monkeypatch)
    host = pan_lan.host("--name", "Kitchen")
    async with weak_link(parse_address(host.address).port) as link, at_home() as desk:
        link.loses = lambda data: True
        await desk.press("j", *link.address, "enter")
        await desk.sees(f"Joining {link.address}…")
        await desk.press("enter")
        assert "Cancel" in desk.text and "Wi-Fi" not in desk.text
        await desk.press("escape")
        await desk.sees("Tables nearby will appear here")
        monkeypatch.setattr("pan_lan.runtime.retry_policy.ADVICE_AFTER", 0)
        await desk.press("j", *link.address, "enter")
        await desk.sees("Still trying.")
        link.loses = lambda data: False
        await desk.sees("Kitchen's table")


async def test_of_several_evenings_one_is_picked_and_leaving_it_says_what_follows():
    for hours_ago, name in enumerate(["Oops", "Kitchen"]):
        left_behind(name, time() / 86400 - hours_ago / 24, free_port(), phase="adjourned")
    async with at_home() as desk:
        await desk.sees("2 unfinished")
        await desk.press("r")
        assert desk.text.index("Oops") < desk.text.index("Kitchen")
        assert len(re.findall(r"\d\d:\d\d", desk.text)) == desk.text.count("0 games") == 2
        await desk.press("down", "enter")
        await desk.sees("Kitchen's table")
        await desk.press("q", "q")
        await desk.sees("cannot play until you resume it")


async def test_a_table_with_a_password_asks_for_it_and_is_remembered(pan_lan):
    host = pan_lan.host("--name", "Kitchen", "--password", "owl")
    async with at_home() as desk:
        await desk.press("j", *host.address, "enter")
        await desk.sees("needs its password")
        await desk.press(*"owl", "enter")
        await desk.sees("Kitchen's table")
    assert Profile.open().preferences.recent == [host.address]


async def test_an_evening_that_was_cut_short_is_offered_again(pan_lan):
    host = pan_lan.host("--name", "Kitchen", "--bots", 2, "--level", "bold", "--port", free_port())
    host.kill()
    async with at_home() as desk:
        await desk.sees("Resume the evening")
        await desk.press("r")
        await desk.sees("Rodeo")


async def test_a_table_opened_for_phones_shows_its_page_on_a_watchers_screen_too():
    async with at_home() as desk:
        await desk.press("w")
        await desk.sees("Phones open")
        address, url = re.search(r"join (\S+).*?open (\S+)", desk.text, re.DOTALL).groups()
        async with guest_at(address, "TV", plays=False) as visit:
            assert visit.invitation().web == url
        await desk.press("q", "q")
        await desk.sees("Play solo")


async def test_a_damaged_preferences_file_is_set_aside_with_a_notice(home):
    home.mkdir()
    (home / "preferences.json").write_text("{oops [b]")
    async with at_home() as desk:
        await desk.sees("was damaged")
    assert (home / "preferences.json.damaged-1").read_text() == "{oops [b]"


async def test_a_table_appears_once_the_wifi_is_up_and_enter_joins_it(pan_lan, monkeypatch):
    host = pan_lan.host("--name", "Kitchen")
    wifi = asyncio.Event()

    async def evenings_nearby(bind):
        if not wifi.is_set():
            raise Problem("No Wi-Fi yet.")
        yield [nearby.Nearby(parse_address(host.address), "Kitchen", 0, 6, False, False, False)]

    monkeypatch.setattr(home_sessions, "evenings_nearby", evenings_nearby)
    async with at_home() as desk:
        await desk.sees("No Wi-Fi yet.")
        wifi.set()
        await desk.sees("Join Kitchen")
        await desk.press("enter")
        await desk.sees("Kitchen's table")
    assert Profile.open().preferences.recent == []


async def test_past_games_follow_a_change_of_language():
    write_record(random_record(3), record_path("kitchen", 1))
    async with at_home() as desk:
        await desk.press("p", "escape")
        for title in ("Preferences", "Language", "Retour"):
            await desk.tap(title)
        await desk.press("p")
        assert "4 joueurs" in desk.text


async def test_a_past_evening_is_listed_and_shows_its_results():
    save_results(TOURNAMENT)
    async with at_home() as desk:
        await desk.press("p")
        assert "Kitchen's evening" in desk.highlighted
        await desk.press("enter")
        assert all(standing.name in desk.text for standing in STANDINGS)
        await desk.press("enter")
        assert "Which one?" in desk.text


async def test_a_newcomer_gives_their_name_and_their_familys_and_the_first_cover_shows():
    async with at_home(name="") as desk:
        await desk.press("t", *"Ana", "enter")
        await desk.sees("Who else is playing?")
        await desk.press(*"ana", "enter")
        await desk.sees("Someone called ana already plays")
        await desk.press("end", *" B", "enter")
        await desk.sees("Players: Ana, ana B")
        await desk.press("b")
        await desk.press("s")
        await desk.sees("Pass it to Ana")
        assert len(desk.page.body.players.rows) == 3
    assert Profile.open().preferences.name == "Ana"
