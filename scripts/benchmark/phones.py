"""The page: what a room of phones costs the host, and what one phone waits for."""

import asyncio
from contextlib import AsyncExitStack

import psutil

from pan_lan.protocol.limits import MOST_PEOPLE
from pan_lan.runtime.tasks import alongside
from scripts.benchmark.rig import Row, Times, host
from tests.web.bare_page import site_at
from tests.web.phone import SUGGESTED, a_phone, chromium, sit_down

THINKING = 1.0

# Both pages read the same computer's clock. A tap begins as the finger lifts, and shows with the
# first frame that is drawn after the table has changed.
_STOPWATCH = """
const now = () => performance.timeOrigin + performance.now();
window.shown = [];
addEventListener("pointerup", (tap) => (window.tapped = performance.timeOrigin + tap.timeStamp));
addEventListener("DOMContentLoaded", () => {
  const stage = document.getElementById("stage");
  const note = () => requestAnimationFrame(() => shown.push(now()));
  const all = { subtree: true, childList: true, attributes: true, characterData: true };
  if (stage) new MutationObserver(note).observe(stage, all);
});
"""


def _web_server(process):
    (server,) = psutil.Process(process.pid).children()
    return server


async def _play(phone, heard):
    """A move every second or so, as a brisk player makes them."""

    async def listen():
        while True:
            await phone.hear()
            heard(phone)
            phone.frames.clear()

    async with alongside(listen()):
        while True:
            await asyncio.sleep(THINKING)
            if phone.suggested:
                await phone.pick(phone.choices[phone.suggested])


async def _add_a_player(phone, name):
    await phone.press("m")
    await phone.tap("Add a player here")
    await phone.tap("OK", text=name)
    await phone.until(lambda: f"{name} now plays" in str(phone.toasts))


async def room_of_phones(seconds=90, sharing=1):
    """Each has a real socket and is sent every frame, but has no browser to draw them.

    So many people are `sharing` each of them.
    """
    dealt, finished = set(), set()

    def heard(phone):
        stage = phone.regions.get("stage", "")
        if "GameDisplay" in stage:
            dealt.add(phone)
        # The standings also show during a round's shuffle.
        elif "ResultDisplay" in stage and phone in dealt:
            finished.add(phone)

    async with (
        host("--web", "--tables", "auto", "--players", MOST_PEOPLE) as room,
        site_at(room.web) as site,
        AsyncExitStack() as stack,
    ):
        server, first = _web_server(room), None
        for number in range(MOST_PEOPLE // sharing):
            phone = await site.phone(f"Phone {number}")
            await phone.sees("Menu")
            first = first or server.memory_info().rss / 1e6
            for other in range(1, sharing):
                await _add_a_player(phone, f"Sharer {number}.{other}")
            await stack.enter_async_context(alongside(_play(phone, heard)))
        server.cpu_percent()
        await asyncio.sleep(seconds)
        full, busy = server.memory_info().rss / 1e6, server.cpu_percent()
    each = (full - first) / (MOST_PEOPLE - 1)
    met, played = each <= 1 and len(finished) * sharing == MOST_PEOPLE, len(finished) * sharing
    return [
        Row(
            f"Web server's memory a person, {sharing} to a phone, {played} having played",
            f"{each:.2f} MB",
            f"{first:.0f} MB with one, {full:.0f} MB with {MOST_PEOPLE}",
            "≤ 1 MB",
            met,
        ),
        Row(f"Web server's share of a core, {MOST_PEOPLE} people playing", f"{busy:.0f}%", ""),
    ]


async def taps(how_many=100):
    """Two phones in Chromium play each other. A tap that only opens a question is not timed."""
    times = Times()
    async with host("--web", "--seats", 2) as table, chromium() as browser:
        pages = [await a_phone(browser) for _ in range(2)]
        for page, name in zip(pages, ("Evan", "Eliot"), strict=True):
            await page.add_init_script(_STOPWATCH)
            await sit_down(page, table.web, name)
        while len(times) < how_many:
            for mover, other in pages, reversed(pages):
                if await mover.is_visible(SUGGESTED):
                    await mover.tap(SUGGESTED)
                    await asyncio.sleep(0.5)
                    tapped, shown = await mover.evaluate("tapped"), await other.evaluate("shown")
                    times += [(at - tapped) / 1000 for at in shown if at > tapped][:1]
    what = f"Tap on one phone to the next frame on another, median of {len(times)}"
    baseline = f"90th percentile {times.percentile(0.9):.0f} ms"
    return [Row(what, f"{times.p50:.0f} ms", baseline, "≤ 50 ms", times.p50 <= 50)]


async def first_load():
    """All that an empty cache is sent, headers included, from the QR code to the lobby."""
    requests, frames = [], []
    async with host("--web") as table, chromium() as browser:
        page = await a_phone(browser)
        page.on("requestfinished", lambda request: requests.append(request))
        page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
        await sit_down(page, table.web, "Evan")
        sizes = [await request.sizes() for request in requests]
    files = sum(size["responseHeadersSize"] + max(0, size["responseBodySize"]) for size in sizes)
    kilobytes = (files + sum(len(frame.encode()) for frame in frames)) / 1000
    what = "A phone's first load, from the door to the lobby"
    return [Row(what, f"{kilobytes:.0f} KB", f"{len(sizes)} requests", "< 150 KB", kilobytes < 150)]
