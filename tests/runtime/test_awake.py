import asyncio
import time

import pytest
import wakepy

from pan_lan.cli.commands import watch
from pan_lan.runtime import awake
from tests.support.processes import PATIENCE


@pytest.fixture(autouse=True)
def at_once(monkeypatch):
    monkeypatch.setattr(awake, "HEAD_START_SECONDS", 0)


def modes_once_there_are(count):
    until = time.monotonic() + PATIENCE
    while wakepy.modecount() != count:
        assert time.monotonic() < until
        time.sleep(0.01)
    return wakepy.global_modes()


def test_the_computer_is_kept_running_for_as_long_as_the_block(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")
    modes_once_there_are(0)
    with awake.staying_awake():
        (mode,) = modes_once_there_are(1)
        assert mode.active and mode.name == "keep.running"
    modes_once_there_are(0)


def test_a_wall_in_a_terminal_keeps_the_display_on(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")
    modes_once_there_are(0)
    meanwhile = []
    monkeypatch.setattr(watch, "go_in", lambda *_: meanwhile.extend(modes_once_there_are(1)))
    watch.watch(wall=True)
    assert [mode.name for mode in meanwhile] == ["keep.presenting"]
    modes_once_there_are(0)


async def test_so_does_a_wall_in_a_browser_on_the_hosts_own_computer(monkeypatch):
    bare_page = pytest.importorskip("tests.web.bare_page", reason="needs the web extra")

    async def names_once_there_are(count):
        return {mode.name for mode in await asyncio.to_thread(modes_once_there_are, count)}

    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")
    await names_once_there_are(0)
    async with bare_page.an_evening() as (site, _host):
        await (await site.phone("Zoe")).sees("Zoe you")
        assert await names_once_there_are(1) == {"keep.running"}
        wall = await site.wall()
        assert await names_once_there_are(2) == {"keep.running", "keep.presenting"}
        await wall.socket.close()
        assert await names_once_there_are(1) == {"keep.running"}


def test_failing_to_is_no_error_and_prints_nothing(monkeypatch, capfd, recwarn):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "yes")
    modes_once_there_are(0)
    with awake.staying_awake():
        (mode,) = modes_once_there_are(1)
    modes_once_there_are(0)
    assert not mode.result.success and capfd.readouterr() == ("", "") and not recwarn
