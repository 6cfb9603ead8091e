"""Chromium at a real table, by touch."""

import json
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.support.namespaces import Lan, why_no_namespaces
from tests.web.phone import CHROMIUM, SUGGESTED, a_phone, chromium, play_until, sit_down

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH")

NOTE_WHAT_IS_DRAWN = """
window.written = [];
const fillText = CanvasRenderingContext2D.prototype.fillText;
CanvasRenderingContext2D.prototype.fillText = function (...words) {
  written.push(words[0]);
  fillText.apply(this, words);
};
"""


@pytest.mark.thorough
async def test_a_whole_game_is_played_by_taps_with_a_reload_and_a_resume_in_the_middle(pan_lan):
    table = ("--name", "Thaïs", "--seats", 2, "--bots", 1, "--games", 1, "--turn-seconds", 0)
    host = pan_lan.host("--web", *table)
    async with chromium() as browser:
        page = await a_phone(browser)
        await page.add_init_script(NOTE_WHAT_IS_DRAWN)
        await sit_down(page, host.ready["web"], "Evan")
        await page.tap(SUGGESTED + ".held")
        await page.wait_for_selector("text=Trick 2 of 4: lay")
        await page.reload()
        await page.wait_for_selector("text=Trick 2 of 4: lay")
        host.popen.terminate()
        await page.wait_for_selector("text=this page comes back")
        assert host.wait() == 0
        host = pan_lan.host("--resume")
        await page.wait_for_selector("text=Trick 2 of 4: lay")
        await play_until(page, ".PodiumDisplay")
        assert host.wait() == 0
        async with page.expect_download() as download:
            await page.tap("text=Keep the results")
        file = await download.value
        assert Path(await file.path()).read_bytes().startswith(b"\x89PNG")  # noqa: ASYNC240
        assert "Evan" in await page.evaluate("written")

    assert page.errors == []
    record = json.loads(Path(host.event("game_over")["record"]).read_text("utf-8"))  # noqa: ASYNC240
    assert "Evan" in record["players"]
    assert not [move for move in record["moves"] if move.get("auto")]


@pytest.mark.thorough
async def test_with_no_internet_all_loads_from_the_address_that_the_phone_used(pan_lan, tmp_path):
    if why := why_no_namespaces():
        pytest.skip(why)
    with Lan() as lan:
        kitchen, pocket = lan.laptop("192.168.7.2"), lan.laptop("192.168.7.3")
        kitchen.ip("address add 192.168.7.20/24 dev wlan0")
        host = pan_lan.host("--web", **kitchen.there)
        shown = urlsplit(host.ready["web"])
        assert shown.hostname == "192.168.7.2"

        program = tmp_path / "chromium"
        program.write_text(f'#!/bin/sh\nexec {" ".join(pocket.prefix)} {CHROMIUM} "$@"\n')
        program.chmod(0o755)
        async with chromium(program) as browser:
            page = await a_phone(browser)
            await sit_down(page, f"http://192.168.7.20:{shown.port}/", "Evan")
            await page.wait_for_selector(".seats >> text=Evan")
    assert {urlsplit(url).netloc for url in page.urls} == {f"192.168.7.20:{shown.port}"}
    assert any(url.startswith("ws:") for url in page.urls) and page.errors == []
