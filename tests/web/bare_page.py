"""A page with no browser behind it: a cookie jar and a socket, at a real evening."""

import asyncio
import re
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from html import unescape

import aiohttp

from pan_lan.protocol.room import Settings
from pan_lan.session.host.hosting import HostingPlan, hosting_and_playing
from pan_lan.web import guests
from pan_lan.web.server import serving
from tests.support.processes import PATIENCE

_BUTTON = re.compile(r'<button data-key="([^"]*)"[^>]*? data-(place|press)="([^"]*)"([^>]*)>')


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


class BarePage:
    def __init__(self, session, base=""):
        self.session, self.base = session, base
        self.socket, self.regions, self.frames = None, {}, []
        self.is_frozen = False

    async def sit_down(self, name, password=""):
        async with self.session.post("/", data={"name": name, "password": password}) as answer:
            assert answer.headers["Pan-Page"] == "table"
        return await self.reload()

    async def reload(self):
        if self.socket:
            await self.socket.close()
        self.socket = await self.session.ws_connect(f"{self.base}/socket")
        self.regions, self.frames, self.is_frozen = {}, [], False
        self._unread = asyncio.Queue()
        self.listening = asyncio.create_task(self._listen(self.socket, self._unread))
        return self

    async def _listen(self, socket, unread):
        """Like a page's script, it answers pings while the test attends to another page."""
        async for message in socket:
            if message.type != aiohttp.WSMsgType.TEXT:
                break
            unread.put_nowait(frame := message.json())
            if frame.get("ping") and not self.is_frozen:
                with suppress(ConnectionError):
                    await socket.send_json({"type": "pong"})
        unread.put_nowait(None)

    @property
    def text(self):
        return text_of(" ".join([*self.regions.values(), self.latest("ending") or ""]))

    @property
    def toasts(self):
        return [toast["text"] for frame in self.frames for toast in frame.get("toasts", [])]

    @property
    def serial(self):
        found = re.search(r'data-serial="(\d+)"', self._question)
        return found and int(found[1])

    @property
    def choices(self):
        """The place of each button that can be tapped, by its title."""
        buttons = _BUTTON.findall(self._question)
        return {unescape(t): int(place) for t, _, place, rest in buttons if "disabled" not in rest}

    @property
    def suggested(self):
        buttons = _BUTTON.findall(self._question)
        return next((unescape(title) for title, *_, rest in buttons if "suggested" in rest), None)

    @property
    def _question(self):
        return self.regions.get("box") or self.regions.get("question", "")

    def latest(self, part):
        return next((frame[part] for frame in reversed(self.frames) if part in frame), None)

    async def hear(self):
        frame = await self._unread.get()
        assert frame is not None, f"the socket closed on: {self.text}"
        self.frames.append(frame)
        self.regions |= frame.get("regions", {})

    async def thaw(self):
        self.is_frozen = False
        await self.socket.send_json({"type": "pong"})

    async def until(self, is_so):
        try:
            async with asyncio.timeout(PATIENCE):
                while not is_so():
                    await self.hear()
        except TimeoutError:
            raise AssertionError(f"it stayed at: {self.text}") from None

    async def sees(self, words):
        await self.until(lambda: words in self.text)

    async def first_card(self):
        await self.until(lambda: self.suggested and "held" in self._question)
        return self.suggested

    async def ends_with(self, words):
        await self.until(lambda: self.latest("ending"))
        assert words in text_of(self.latest("ending"))

    async def pick(self, place, serial=None, text=""):
        serial = serial or self.serial
        await self.socket.send_json(
            {"type": "pick", "serial": serial, "place": place, "text": text}
        )

    async def tap(self, *titles, text=""):
        for title in titles:
            await self.until(lambda title=title: title in self.choices)
            await self.pick(self.choices[title], text=text)

    async def press(self, key):
        await self.until(lambda: f'data-press="{key}"' in self.regions.get("shortcuts", ""))
        await self.socket.send_json({"type": "press", "key": key})

    async def play_until(self, words):
        """Take the suggested choice, at a pace that is within the limit."""
        answered = None
        while words not in self.text:
            if self.suggested and self.serial != answered:
                answered = self.serial
                await self.pick(self.choices[self.suggested])
                await asyncio.sleep(0.06)
            await self.hear()


class Site:
    """Opens pages at one address, each with cookies of its own."""

    def __init__(self, url, stack):
        self.url, self._stack = url, stack

    async def page(self, base="", language="en"):
        jar, headers = aiohttp.CookieJar(unsafe=True), {"Accept-Language": language}
        session = aiohttp.ClientSession(self.url, cookie_jar=jar, headers=headers)
        return BarePage(await self._stack.enter_async_context(session), base)

    async def phone(self, name, password="", language="en"):
        return await (await self.page(language=language)).sit_down(name, password)

    def let_time_pass(self, seconds):
        """For the host, which must be in this process."""
        self.host.controller.pass_time(seconds, False)

    async def wall(self):
        page = await self.page("/wall")
        async with page.session.get("/wall"):
            return await page.reload()


@asynccontextmanager
async def site_at(url):
    async with AsyncExitStack() as stack:
        yield Site(url, stack)


@asynccontextmanager
async def an_evening(name="Ana", seats=4, serve_page=serving, **plan):
    """In this process. It gives the site, and the host's own visit."""
    settings = Settings(seats=seats, pace="instant", turn_seconds=0)
    planned = HostingPlan(
        name, settings, bind="127.0.0.1", port=0, web=True, serve_page=serve_page, **plan
    )
    async with (
        hosting_and_playing(planned, plays=False) as (hosted, host),
        site_at(hosted.invitation().web) as site,
    ):
        site.host_loop, site.host = hosted.host_loop, hosted.host_loop.host
        site.address = hosted.address
        yield site, host


async def fall_silent(page, monkeypatch):
    """Its script stops, and the server's patience runs out at once. The socket stays open."""
    page.is_frozen = True
    with monkeypatch.context() as patch:
        patch.setattr(guests, "ASLEEP_AFTER", 0)
        await page.socket.send_json({"type": "pong"})
        await page.sees("OFFLINE")


def person(scene, name):
    return next((each for each in scene.room.people if each.name == name), None)


async def until(visit, is_so):
    async with asyncio.timeout(PATIENCE):
        async for scene in visit.scenes():
            if is_so(scene):
                return
