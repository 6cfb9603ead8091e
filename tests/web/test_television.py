"""The wall in Chromium 77. A television keeps the browser that it was sold with."""

from contextlib import asynccontextmanager

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from pan_lan.protocol.requests import End, Start
from tests.web import screens
from tests.web.bare_page import an_evening
from tests.web.phone import NSS_WRAPPER
from tests.web.television import PYTHON, old_television

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.timeout(400),
    pytest.mark.skipif(
        not (PYTHON and NSS_WRAPPER),
        reason="it needs libnss-wrapper, and PAN_LAN_OLD_QT to name a Python with Qt 5.14",
    ),
]

SHAPES = "[...document.querySelectorAll('.card')].map((it) => it.offsetHeight / it.offsetWidth)"


@asynccontextmanager
async def each_screen_on(television):
    """It gives a function that shows the screen of a name."""
    pages, application = {}, web.Application()

    async def serve(request):
        return web.Response(text=pages[request.match_info["name"]], content_type="text/html")

    async def show(name):
        pages[name], fill = await screens.parts_of(name, "fr", "dark")
        await television.visit(str(server.make_url(f"/{name}")))
        await television.evaluate(fill)

    application.add_routes([web.static("/static", screens.STATIC), web.get("/{name}", serve)])
    async with Server(application) as server:
        yield show


async def test_every_screen_fits_and_its_cards_have_their_shape(tmp_path):
    faults, shapes = {}, []
    async with old_television(tmp_path) as television, each_screen_on(television) as show:
        for name in screens.WALL:
            await show(name)
            faults[name] = await television.evaluate(f"({screens.FAULTS})()")
            shapes += await television.evaluate(SHAPES)
    assert {name: found for name, found in faults.items() if found} == {}
    assert min(shapes) > 1.25 and max(shapes) < 1.5


async def test_it_follows_an_evening_from_the_lobby_to_the_podium(tmp_path):
    async with old_television(tmp_path) as television, an_evening(bots=3) as (site, host):
        await television.visit(site.url + "wall")
        await television.until("document.querySelector('.qr')")
        host.send(Start())
        await television.until("document.querySelector('.Interval')")
        host.send(End())
        await television.until("document.querySelector('.podium').offsetHeight")
        assert television.errors == []
