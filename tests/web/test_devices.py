"""What particular phones and browsers do, as far as Chromium can play them."""

import asyncio
import json

import pytest

from pan_lan.protocol.requests import End, Start
from pan_lan.runtime.tasks import in_background
from tests.support.processes import PATIENCE
from tests.web.bare_page import an_evening
from tests.web.phone import (
    CHROMIUM,
    SUGGESTED,
    SWITCHES,
    a_phone,
    chromium,
    play_until,
    sit_down,
    stop_the_clock,
    visit,
)
from tests.web.test_touch import seated, tap

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH"),
]

AN_IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 15_8 like Mac OS X) Mobile/15E148 Safari/604.1"
LEFT_EDGES = """(words) => {
  const sentence = document.querySelector("#caption p").firstChild, range = new Range();
  return words.map((word) => {
    range.setStart(sentence, sentence.data.indexOf(word));
    range.setEnd(sentence, sentence.data.indexOf(word) + word.length);
    return range.getBoundingClientRect().left;
  });
}"""


async def press_back(page):
    await page.wait_for_function("() => history.state")
    await page.evaluate("history.back()")


async def test_back_closes_what_is_in_front_and_asks_before_leaving_a_game():
    async with seated() as (page, _site, host):
        host.send(Start())
        await page.wait_for_selector(".held")
        await page.reload()
        await tap(page, "Menu", "Preferences")
        await page.wait_for_selector("#prompt:text('Preferences')")
        await press_back(page)
        await page.wait_for_selector("#prompt:text('Menu')")
        await press_back(page)
        await page.wait_for_selector(".dialog", state="detached")
        await press_back(page)
        await page.wait_for_selector("#prompt:text('a bot plays for you')")
        await page.tap("#choices [data-key=Leave]")
        await page.wait_for_selector("text=You have left the table.")
        await press_back(page)
        await page.wait_for_url("about:blank")


async def test_names_in_hebrew_and_arabic_keep_their_places_in_a_sentence():
    async with seated() as (page, site, host):
        await page.set_viewport_size({"width": 530, "height": 900})
        for name in ("שרה", "عمر"):
            await (await site.phone(name)).sees(f"{name} you")
        host.send(Start())
        await page.tap(SUGGESTED + ".held")
        sentence = await page.wait_for_selector("#caption p:has-text('שרה'):has-text('عمر')")
        names = sorted(("שרה", "عمر"), key=(await sentence.text_content()).index)
        edges = await page.evaluate(LEFT_EDGES, ["for", *names, "to lay"])
        assert edges == sorted(edges)


async def test_chrome_itself_lets_the_results_be_kept(tmp_path):
    """Playwright takes downloads over, and then blocks none, so they are handed back."""
    from playwright.async_api import async_playwright

    (profile := tmp_path / "profile" / "Default").mkdir(parents=True)
    settings = {"download": {"default_directory": str(tmp_path)}}
    (profile / "Preferences").write_text(json.dumps(settings), "utf-8")
    async with async_playwright() as playwright, an_evening(bots=1) as (site, host):
        options = {"executable_path": CHROMIUM, "args": SWITCHES, "has_touch": True}
        launch = playwright.chromium.launch_persistent_context
        async with await launch(profile.parent, **options) as browser:
            browser.set_default_timeout(PATIENCE * 1000)
            devtools = await browser.new_cdp_session(page := browser.pages[0])
            await devtools.send("Browser.setDownloadBehavior", {"behavior": "default"})
            await sit_down(page, site.url, "Zoe")
            host.send(Start())
            await play_until(page, ".ResultDisplay")
            host.send(End())
            await page.tap("text=Keep the results")
            async with asyncio.timeout(PATIENCE):
                while not list(tmp_path.glob("pan-lan-results.*")):  # noqa: ASYNC110
                    await asyncio.sleep(0.1)


async def test_a_socket_that_is_blocked_while_the_page_loads_is_explained():
    async with chromium() as browser, an_evening() as (site, _host):
        page, is_blocked = await a_phone(browser), True

        async def relay(socket):
            await socket.close() if is_blocked else socket.connect_to_server()

        await page.route_web_socket("**/socket*", relay)
        await visit(page, site.url)
        await page.fill("[name=name]", "Zoe")
        await page.tap("form button")
        await page.wait_for_selector("#link:has-text('turn off iCloud Private Relay')")
        is_blocked = False
        await page.wait_for_selector("html:not(.offline) .seats >> text=Zoe")


async def test_no_socket_is_tried_during_an_outage_so_firefox_has_none_to_hold_back(pan_lan):
    host = pan_lan.host("--web")
    async with chromium() as browser:
        page = await a_phone(browser)
        await sit_down(page, host.ready["web"], "Zoe")
        host.kill()
        for _probe in range(6):
            await page.wait_for_event("requestfailed")
        assert "Private Relay" not in await page.inner_text("#link")
        before = sum(url.startswith("ws:") for url in page.urls)
        for _probe in range(2):
            await page.wait_for_event("requestfailed")
        assert sum(url.startswith("ws:") for url in page.urls) == before
        await in_background(pan_lan.host, "--resume")
        await page.wait_for_selector("html:not(.offline) .seats >> text=Zoe")


async def test_an_iphone_sounds_with_its_silent_switch_on_or_is_told_to_turn_that_off():
    async with chromium() as browser, an_evening() as (site, _host):
        recent, older = [await a_phone(browser, user_agent=AN_IPHONE) for _ in range(2)]
        await recent.add_init_script("navigator.audioSession = { type: 'auto' }")
        await older.add_init_script("delete Navigator.prototype.audioSession")
        await sit_down(recent, site.url, "Zoe")
        assert await recent.evaluate("navigator.audioSession.type") == "playback"
        await sit_down(older, site.url, "Sam")
        await stop_the_clock(older)
        await older.dblclick("#sound")
        assert await older.is_visible("#news >> text=Turn off Silent Mode")


async def test_a_box_to_type_in_says_where_to_tap_and_closes_at_a_tap_beside_it():
    async with seated() as (page, _site, _host):
        await tap(page, "Chat")
        await page.wait_for_selector("input[placeholder='Tap here to type']")
        assert await page.evaluate("getComputedStyle(box.firstChild).cursor") == "pointer"
        await page.wait_for_selector("body:not(.settling)")
        await page.touchscreen.tap(20, 700)
        await page.wait_for_selector(".dialog", state="detached")


@pytest.mark.parametrize("path", ["", "wall"])
async def test_a_browser_that_is_too_old_gets_a_sentence(path):
    async with chromium() as browser, an_evening() as (site, _host):
        page = await a_phone(browser)
        await page.add_init_script("delete Object.fromEntries")
        await visit(page, site.url + path)
        assert (await page.inner_text("body")).strip() == (
            "This browser is too old for the game. Use a newer one, or a laptop."
        )
