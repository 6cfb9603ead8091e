"""Phones and televisions, played by Chromium."""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from tests.support.processes import PATIENCE

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# A browser trusts 127.0.0.1 as it does HTTPS. It has no such trust in this name, or in a real host.
LAN_NAME = "pan.test"
NSS_WRAPPER = next(Path("/usr/lib").glob("*/libnss_wrapper.so"), None)


class Size(NamedTuple):
    width: int
    height: int
    text: int = 16
    """The browser's own size of text, in pixels."""

    def __str__(self):
        return f"{self.width}x{self.height}-{self.text}"


SMALL, USUAL, SIDEWAYS = Size(320, 568), Size(390, 720), Size(667, 340)
# The usual phone with its text at 150%, and with the whole page at 150% and at 200%.
BIG_TEXT, ENLARGED, ZOOMED = Size(390, 720, 24), Size(260, 480), Size(195, 360)
LAPTOP, TELEVISION, BIG_TELEVISION = Size(1366, 768), Size(1280, 720), Size(1920, 1080)

SUGGESTED = "#choices .suggested"

SWITCHES = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1",
]


@asynccontextmanager
async def chromium(program=CHROMIUM):
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=SWITCHES)
        try:
            yield browser
        finally:
            await browser.close()


async def a_phone(browser, size=USUAL, **options):
    """A page with cookies of its own. It lists its `errors`, and the `urls` that it asked for."""
    usual = {"has_touch": True, "locale": "en-GB", "color_scheme": "dark"}
    viewport = {"width": size.width, "height": size.height}
    context = await browser.new_context(viewport=viewport, **usual | options)
    context.set_default_timeout(PATIENCE * 1000)
    page = await context.new_page()
    page.urls, page.errors = [], []
    devtools = await context.new_cdp_session(page)
    await devtools.send("Page.setFontSizes", {"fontSizes": {"standard": size.text}})

    def hear(message):
        if "Content Security Policy" in message.text:
            page.errors.append(message.text)

    page.on("request", lambda request: page.urls.append(request.url))
    page.on("websocket", lambda socket: page.urls.append(socket.url))
    page.on("pageerror", lambda error: page.errors.append(error))
    page.on("console", hear)
    return page


async def stop_the_clock(page):
    """`pause_at` fails if its moment has passed, so the time is fixed at that moment first."""
    await page.clock.set_fixed_time(0)
    await page.clock.pause_at(0)


def knowing_the_lan_name(folder):
    """An environment for a browser that has no setting for the address of a name."""
    (hosts := folder / "hosts").write_text(f"127.0.0.1 {LAN_NAME} localhost\n")
    return os.environ | {"LD_PRELOAD": str(NSS_WRAPPER), "NSS_WRAPPER_HOSTS": str(hosts)}


def on_the_lan(url):
    return url.replace("//127.0.0.1:", f"//{LAN_NAME}:")


async def visit(page, url):
    await page.goto(on_the_lan(url))
    assert not await page.evaluate("isSecureContext")


async def sit_down(page, url, name):
    await visit(page, url)
    await page.fill("[name=name]", name)
    await page.tap("form button")
    await page.wait_for_selector("#shortcuts button")


async def play_until(page, selector):
    """Touch wherever the suggested choice is, as a thumb does: it may be gone by then."""
    where = f"document.querySelector('{SUGGESTED}')?.getBoundingClientRect()"
    while not await page.is_visible(selector):
        if box := await page.evaluate(where):
            await page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        await asyncio.sleep(0.1)
