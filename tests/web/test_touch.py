"""What the page's own script does, in Chromium at a real evening."""

import asyncio
from contextlib import asynccontextmanager

import psutil
import pytest

from pan_lan.protocol.requests import End, Say, Start
from tests.web.bare_page import an_evening, until
from tests.web.phone import (
    CHROMIUM,
    SUGGESTED,
    TELEVISION,
    a_phone,
    chromium,
    play_until,
    sit_down,
    stop_the_clock,
    visit,
)

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH"),
]

EARS = """
window.notes = window.buzzes = 0;
navigator.vibrate = () => buzzes++;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
"""


@asynccontextmanager
async def seated(**plan):
    async with chromium() as browser, an_evening(bots=1, **plan) as (site, host):
        page = await a_phone(browser)
        await page.add_init_script(EARS)
        await sit_down(page, site.url, "Zoe")
        yield page, site, host
        assert page.errors == []


async def tap(page, *titles):
    for title in titles:
        await page.tap(f'#choices [data-key="{title}"], #shortcuts button:has-text("{title}")')


async def test_a_word_being_composed_outlives_updates_and_is_never_taken_for_keys():
    async with seated() as (page, _site, host):
        await page.tap("[data-press=t]")
        await page.wait_for_selector("#box input:focus")
        await page.keyboard.type("q 1 m ")
        keyboard = await page.context.new_cdp_session(page)
        composing = {"text": "bonjou", "selectionStart": 6, "selectionEnd": 6}
        await keyboard.send("Input.imeSetComposition", composing)
        host.send(Say("Ready?"))
        host.send(Start())
        await page.wait_for_selector("#news >> text=Your turn!")
        assert await page.input_value("#box input:focus") == "q 1 m bonjou"
        await keyboard.send("Input.insertText", {"text": "bonjour 👨‍👩‍👧"})
        await tap(page, "OK")
        await until(host, lambda scene: scene.room.chat[-1].text == "q 1 m bonjour 👨‍👩‍👧")
        await page.wait_for_selector("text=Trick 1 of 4: lay")


async def test_a_double_tap_lays_one_card_though_the_next_trick_is_already_asked():
    async with seated() as (page, _site, host):
        host.send(Start())
        await page.wait_for_selector(".held.suggested")
        # The page's clock stands still, so however slow this machine, the taps are a double tap.
        await stop_the_clock(page)
        await page.tap(SUGGESTED)
        await page.wait_for_selector("text=Trick 2 of 4: lay")
        box = await page.locator(SUGGESTED).bounding_box()
        await page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.25)
        await page.keyboard.press("Enter")
        await page.clock.resume()
        await tap(page, "Rules")
        await page.wait_for_selector(".ReadingBox")
        assert "Trick 2 of 4" in await page.inner_text("#caption")


async def test_an_update_keeps_the_focus_and_the_scroll_and_a_keyboard_can_play():
    async with seated() as (page, _site, host):
        await page.set_viewport_size({"width": 320, "height": 440})
        await page.focus('[data-key="Sit out"]')
        await page.evaluate("document.querySelector('main').scrollTop = 30")
        host.send(Say("Hello"))
        await page.wait_for_selector("#news .said >> text=Hello")
        notices, dock = await page.locator("#news").bounding_box(), page.locator("#dock")
        assert notices["y"] + notices["height"] <= (await dock.bounding_box())["y"]
        assert await page.evaluate("document.querySelector('main').scrollTop") == 30
        assert await page.is_visible('[data-key="Sit out"]:focus')
        host.send(Start())
        await page.wait_for_selector("#dock:focus .held")
        await page.keyboard.press("Enter")
        await page.wait_for_selector("[role=status] >> text=Trick 2 of 4")
        await play_until(page, ".ResultDisplay")
        assert "win" in await page.text_content("[role=status] #announcement")


async def test_a_turn_sounds_and_buzzes_unless_muted():
    async with seated() as (page, _site, host):
        await page.tap("#heading")
        host.send(Start())
        await page.wait_for_function("() => notes > 0 && buzzes > 0")
        await page.tap("#sound")
        await page.reload()
        await page.tap(SUGGESTED)
        await page.wait_for_selector("text=Trick 2 of 4: lay")
        assert await page.evaluate("[notes, buzzes]") == [0, 0]


async def test_seat_and_preferences_outlive_a_crash_of_the_web_server(pan_lan):
    host = pan_lan.host("--web", "--seats", 2, "--bots", 1, "--turn-seconds", 0)
    async with chromium() as browser:
        page = await a_phone(browser)
        await sit_down(page, host.ready["web"], "Zoe")
        await page.wait_for_selector(".held")
        await tap(page, "Menu", "Preferences", "Theme", "Reduced motion", "Language")
        await page.wait_for_selector("html[lang=fr]")
        hand = await page.inner_text("#question")

        children = psutil.Process(host.popen.pid).children()
        (server,) = (child for child in children if "pan_lan.web.server" in child.cmdline())
        server.kill()
        await page.wait_for_selector("#link:has-text('Hors ligne')")
        await page.wait_for_selector("html:not(.offline) #choices .held")
        await page.reload()
        await page.wait_for_selector("html[lang=fr][data-theme=light][data-still=true] .held")
        assert await page.inner_text("#question") == hand
        assert await page.evaluate("document.getAnimations().length") == 0


@asynccontextmanager
async def wifi_to(port):
    """A relay that, while `is_up` is clear, passes nothing and closes nothing."""
    is_up, writers = asyncio.Event(), []

    async def carry(reader, writer):
        while data := await reader.read(65536):
            await is_up.wait()
            writer.write(data)
        writer.close()

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        writers.extend([writer, far_writer])
        await asyncio.gather(
            carry(reader, far_writer), carry(far_reader, writer), return_exceptions=True
        )

    is_up.set()
    async with await asyncio.start_server(relay, "127.0.0.1", 0) as server:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/", is_up
        for writer in writers:
            writer.close()


async def test_a_link_that_goes_silent_is_noticed_and_the_half_typed_line_is_kept():
    async with chromium() as browser, an_evening() as (site, host):
        page = await a_phone(browser)
        async with wifi_to(int(site.url.strip("/").rpartition(":")[2])) as (url, is_up):
            await sit_down(page, url, "Zoe")
            await page.tap("[data-press=t]")
            await page.fill("#box input", "I am in the gar")
            is_up.clear()
            await page.wait_for_selector("#link:has-text('your seat is kept')")
            is_up.set()
            await page.wait_for_selector("#link", state="hidden")
            if not await page.is_visible("#box input"):
                await page.tap("[data-press=t]")
            await tap(page, "OK")
            await until(host, lambda scene: scene.room.chat)
            assert host.scene.room.chat[-1].text == "I am in the gar"


async def test_a_wrong_password_leads_back_to_the_door_with_the_name_filled_in():
    async with chromium() as browser, an_evening(password="tarte") as (site, _host):
        page = await a_phone(browser)
        await visit(page, site.url)
        await page.fill("[name=name]", "Zoe")
        await page.fill("[name=password]", "flan")
        await page.tap("form button")
        await page.tap("#ending >> text=Try again")
        await page.fill("[name=password]", "tarte")
        await page.tap("form button")
        await page.wait_for_selector(".seats >> text=Zoe")


async def test_an_untouched_wall_keeps_the_podium_and_then_shows_the_next_evening(pan_lan):
    async with chromium() as browser:
        wall = await a_phone(browser, TELEVISION, has_touch=False)
        async with an_evening(bots=2) as (site, host):
            await visit(wall, site.url + "wall")
            await wall.wait_for_selector(".qr")
            host.send(Start())
            await wall.wait_for_selector(".Interval")
            host.send(End())
            await wall.wait_for_selector(".podium")
        await wall.wait_for_selector("html.finished .podium")
        pan_lan.host("--web", "--name", "Papi", "--port", int(site.url[:-1].rpartition(":")[2]) - 1)
        await wall.wait_for_selector("text=Papi's table")
        assert await wall.is_visible(".qr") and wall.errors == []
