"""What the web server refuses, and what it is never given."""

import asyncio
from urllib.parse import urlsplit

import aiohttp
import msgspec
from aiohttp.web import WebSocketResponse

from pan_lan.protocol.limits import MESSAGES_A_SECOND
from pan_lan.protocol.requests import Start
from pan_lan.session.host.page_server import PageSettings
from pan_lan.web import gate, guests
from pan_lan.web.limits import LARGEST_MESSAGE, Quota
from pan_lan.web.server import serving
from tests.web.bare_page import an_evening


def test_one_address_gets_only_its_share_unless_it_is_the_hosts_own():
    quota = Quota(in_all=3, from_one_address=1)
    assert quota.has_room(["192.168.1.7"], "192.168.1.8")
    assert not quota.has_room(["192.168.1.7"], "192.168.1.7")
    assert quota.has_room(["127.0.0.1"] * 2, "127.0.0.1")
    assert not quota.has_room(["127.0.0.1"] * 3, "127.0.0.1")


async def test_a_browser_too_many_is_told_so_and_gets_in_once_another_has_left(monkeypatch):
    monkeypatch.setattr(guests, "BROWSERS", Quota(1, 1))
    async with an_evening() as (site, _host):
        zoe = await site.phone("Zoe")
        await zoe.press("q")
        sam = await site.phone("Sam")
        await sam.ends_with("Too many phones are playing. Wait for one to leave")
        await zoe.tap("Leave")
        await zoe.ends_with("You have left")
        await zoe.listening
        await (await sam.reload()).sees("Sam you")


async def test_a_connection_too_many_is_closed_unread(monkeypatch):
    monkeypatch.setattr(gate, "CONNECTIONS", Quota(1, 1))
    async with an_evening() as (site, _host):
        url = urlsplit(site.url)
        (first, writer), (second, other) = [
            await asyncio.open_connection(url.hostname, url.port) for _ in range(2)
        ]
        assert await second.read() == b""
        writer.write(b"GET /door HTTP/1.0\r\n\r\n")
        assert b"200 OK" in await first.readline()
        writer.close()
        other.close()


async def test_nonsense_changes_nothing_and_too_much_or_too_fast_ends_the_socket():
    async with an_evening() as (site, _host):
        phone = await site.phone("Zoe")
        await phone.sees("Zoe you")
        for nonsense in ("", "[" * 5000, "{}", '{"type": "press", "key": 7}'):
            await phone.socket.send_str(nonsense)
        for place in (-1, 99):
            await phone.pick(place)
        await phone.press("?")
        await phone.sees("The rules")

        for _ in range(MESSAGES_A_SECOND + 1):
            await phone.socket.send_str("{}")
        await phone.ends_with("over 20 messages a second")

        await (await phone.reload()).socket.send_str(" " * (LARGEST_MESSAGE + 1))
        await phone.listening
        assert phone.socket.close_code == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
        answer = await phone.session.post("/", data={"name": "z" * LARGEST_MESSAGE})
        assert answer.status == 413


async def test_a_browser_that_has_stopped_reading_delays_nobody(monkeypatch):
    send, stuck = WebSocketResponse.send_str, asyncio.Queue()

    async def send_unless_stuck(socket, text):
        """As aiohttp does once a socket's buffer is full, which takes megabytes on loopback."""
        if "Règles" in text:
            stuck.put_nowait(text)
            await asyncio.Event().wait()
        await send(socket, text)

    monkeypatch.setattr(WebSocketResponse, "send_str", send_unless_stuck)
    async with an_evening(seats=2, bots=1) as (site, host):
        zoe = await site.phone("Zoe")
        await zoe.sees("Zoe you")
        host.send(Start())
        await zoe.first_card()
        sam = await site.phone("Sam", language="fr")
        await stuck.get()
        await zoe.play_until("Standings")
        await sam.socket.close()
    assert stuck.empty(), "no second frame is drawn behind the one that is stuck"


async def test_the_server_is_told_neither_the_hosts_secret_nor_the_password():
    told = []

    def serve_page(settings: PageSettings):
        told.append(settings)
        return serving(settings)

    async with an_evening(password="tarte", serve_page=serve_page) as (site, _host):
        evening = site.host.evening
    for secret in evening.secret, evening.password, "tarte":
        assert msgspec.json.encode(secret)[1:-1] not in msgspec.json.encode(told)
