"""A phone's or a television's browser, and the web server that it talks to.

The server's guests, tabs and screens are the real ones. HTTP is left out, and `Browser` does what
`link.js`, `follow.js`, `lost.js` and `page.js` do.
"""

import asyncio
import re
from collections import deque
from contextlib import asynccontextmanager
from contextvars import copy_context
from html import unescape
from math import inf
from urllib.parse import urlsplit

from aiohttp import WSMessage, WSMsgType
from msgspec import json, structs

from pan_lan.presentation.language import Voice
from pan_lan.presentation.page import Asked, Notice
from pan_lan.session.host.page_server import RunningPage
from pan_lan.store.preferences import Preferences
from pan_lan.web.guests import Guests
from pan_lan.web.messages import Frame, Pick, Pong, Press, Write
from pan_lan.web.screen import Screen
from pan_lan.web.site import PING_EVERY
from pan_lan.web.tab import Tab
from pan_lan.web.ticket import Ticket
from tests.simulator.checks.ending import shows_the_podium
from tests.simulator.network import CROSSING
from tests.simulator.processes import running
from tests.simulator.sights import Device, now

# As in link.js, page.js and lost.js.
SILENCE, RETRY, WALL_RETRY, LOST_AFTER = 7.0, 1.0, 10.0, 30.0


class PageServer:
    def __init__(self, settings):
        self.settings, self.guests, self.process = settings, Guests(settings), running.get()
        self.is_listening = True
        self._context = copy_context()

    @property
    def answers(self):
        return self.is_listening and not self.process.was_killed

    def start(self, work):
        return asyncio.get_running_loop().create_task(work, context=self._context.copy())

    async def attend(self, socket, ticket, preferences, is_wall):
        try:
            with Voice(preferences.language).speaking():
                await self.guests.attend(socket, ticket, preferences, "127.0.0.1", is_wall)
        finally:
            socket.close_from_the_server()


@asynccontextmanager
async def web_server(settings):
    """In place of `pan_lan.web.launch.web_server`."""
    server = PageServer(settings)
    running.get().computer.network.page_servers[settings.bind, settings.port] = server
    try:
        yield RunningPage(settings.port, server.guests.send_on)
    finally:
        server.is_listening = False
        await server.guests.close()


class NotingTab(Tab):
    """It notes the pages of each frame on its socket, so that no HTML is parsed."""

    def __init__(self, socket, guest, on_life):
        super().__init__(socket, guest, on_life)
        self._screen = _NotingScreen(guest.viewer)
        self._screen.socket = socket


class _NotingScreen(Screen):
    def _regions(self, pages):
        if pages:
            self.socket.drawn = tuple(pages), self._serial
        return super()._regions(pages)


class Socket:
    """The server's end has aiohttp's interface. As over TCP, frames wait and are never lost."""

    def __init__(self, browser, server):
        self.drawn = (), 0
        self.frames = deque()
        """Each with what was drawn when it left. None is the server's closing."""
        self.gestures = asyncio.Queue()
        self._browser, self._server = browser, server

    async def send_str(self, text):
        self._send((json.decode(text, type=Frame), *self.drawn))

    async def __aiter__(self):
        while gesture := await self.gestures.get():
            yield WSMessage(WSMsgType.TEXT, json.encode(gesture).decode(), None)

    def close_from_the_server(self):
        self._send(None)

    def _send(self, frame):
        if not self._server.process.was_killed:
            self.frames.append(frame)
            asyncio.get_running_loop().call_later(CROSSING, self._browser.read)


class Browser(Device):
    def __init__(self, language, network, is_wall=False):
        super().__init__(language)
        self.state = "awake"
        """Or "frozen", when its socket still answers pings, or "off the network"."""
        self.kept_results = []
        self._network, self._is_wall = network, is_wall
        self._place = self._ticket = self._socket = self._next_page = None
        self._serial, self._labels, self._offline = 0, {}, "…"
        self._heard_at = self._pinged_at = self._retry_at = 0.0
        self._is_wanted = self._is_following = False
        self._lost_at = inf

    async def open(self, url, name, password):
        """Fills in the door's form once the page loads, and then runs the page for ever."""
        self._place = _place_of(url)
        while not (server := self._server_at(self._place)):  # noqa: ASYNC110
            await asyncio.sleep(RETRY)
        self._ticket = Ticket(
            server.settings.address.evening_id,
            name,
            password,
            name.encode().hex().ljust(32, "0")[:32],
        )
        self._is_wanted = True
        while True:
            self._mind_the_socket()
            if self.state == "awake" and self._is_wanted:
                self._run_the_timers()
            await asyncio.sleep(RETRY)

    @property
    def server_ip(self):
        return self._place[0]

    def pick(self, place, text=""):
        self._send(Pick(self._serial, place, text))

    def press(self, key):
        self._send(Press(key))

    def write(self, text):
        self.pick(0, text)

    def search(self, text):
        self._send(Write(text))

    def reload(self):
        self._hang_up()
        self._is_wanted, self._retry_at, self._heard_at = True, 0, now()

    def read(self):
        while self._socket and self._socket.frames and self._can_talk:
            if arrival := self._socket.frames.popleft():
                self._heard_at = now()
                self._take(*arrival)
            else:
                self._lose_the_socket()

    @property
    def _can_talk(self):
        return self.state == "awake" and self._network.router_is_up

    def _server_at(self, place):
        server = self._network.page_servers.get(place)
        return server if server and server.answers and self._can_talk else None

    def _send(self, gesture):
        if self._socket and self._can_talk:
            self._socket.gestures.put_nowait(gesture)

    def _mind_the_socket(self):
        """The server closes a socket that misses a ping, and the browser is never told."""
        if self.state != "off the network" and self._network.router_is_up:
            self._pinged_at = now()
        elif self._socket and now() > self._pinged_at + 1.5 * PING_EVERY:
            self._socket.frames.clear()
            self._hang_up()

    def _run_the_timers(self):
        self.read()
        if now() >= self._heard_at + SILENCE and not self._is_following and self.sights:
            self._lose_the_socket()
        if self._socket is None and self._is_wanted and now() >= self._retry_at:
            self._connect()
        if now() >= self._lost_at:
            self._lost_at = inf
            self.show(banner=(self._labels["lost"], self._labels["lost_advice"]))
        deputy = self._next_page and self._server_at(_place_of(self._next_page.url))
        if self._is_following and deputy:
            deputy.start(self._ask(deputy))

    def _connect(self):
        if server := self._server_at(self._place):
            self._socket, self._heard_at = Socket(self, server), now()
            preferences = Preferences(language=self.sight.language, bell=True)
            ticket = structs.replace(self._ticket)
            server.start(server.attend(self._socket, ticket, preferences, self._is_wall))

    def _hang_up(self):
        if self._socket:
            self._socket.gestures.put_nowait(None)
            self._socket = None

    def _lose_the_socket(self):
        self._hang_up()
        if self._is_wanted:
            if not self._is_following and self._labels and not shows_the_podium(self.sight):
                self._lost_at = now() + LOST_AFTER
            self._retry_at, self._is_following = now() + RETRY, True
            words = (self._next_page and self._next_page.while_offline) or self._offline
            self.show(banner=(words,) if words else ())

    async def _ask(self, deputy):
        is_hosting = await deputy.guests.leads_to_the_host(self._ticket)
        if is_hosting and self._is_following and self._can_talk:
            self._go_to_the_next_page()

    def _go_to_the_next_page(self):
        if self._next_page:
            self._hang_up()
            self._place, self._next_page = _place_of(self._next_page.url), None
            self._is_following = False
            self._connect()

    def _take(self, frame, pages, serial):
        self._is_following, self._serial = False, serial
        self._lost_at = inf
        if frame.ping:
            self._send(Pong())
        if frame.to_the_door:
            self._hang_up()
            self._is_wanted = False
            self.show(pages=(), banner=())
            return
        if frame.labels:
            self._labels = frame.labels
            self._offline = frame.labels["wall_offline" if self._is_wall else "offline"]
        self.kept_results = frame.results or self.kept_results
        banner = ()
        if frame.closed == "for-now":
            self._offline = self._labels["closed"]
            banner = (self._offline,)
        elif frame.closed == "for-good":
            pages = tuple(page._replace(asked=Asked(), shortcuts=()) for page in pages[:1])
            self._offline, self._is_wanted = "", self._is_wall
        if frame.ending:
            pages, banner = (), _words_of(frame.ending)
            self._is_wanted, self._retry_at = self._is_wall, now() + WALL_RETRY
            self._hang_up()
        self.show(
            tuple(Notice(toast.text, toast.kind) for toast in frame.toasts if not toast.speaker),
            pages=pages,
            banner=banner,
            language=frame.look.get("language", self.sight.language),
        )
        if frame.next_page:
            self._next_page = frame.next_page if frame.next_page.url else None
            if frame.next_page.is_due:
                self._go_to_the_next_page()


def _place_of(url):
    return urlsplit(url).hostname, urlsplit(url).port


def _words_of(html):
    return tuple(map(unescape, re.findall(r"<(?:h1|p)>(.*?)</", html)))
