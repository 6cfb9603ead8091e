"""The wall on a television."""

import pytest

from pan_lan.protocol.requests import Start
from pan_lan.protocol.rounds import Arrangement
from tests.web import phone, screens
from tests.web.bare_page import an_evening, text_of, until


async def test_it_shows_what_to_type_during_a_game():
    stage = text_of((await screens.regions_of("wall-round", "en", "dark"))["stage"])
    assert "pan-lan join 192.168.1.5" in stage and "http://192.168.1.5:18831/" in stage


@pytest.mark.thorough
@pytest.mark.skipif(not phone.CHROMIUM, reason="Chromium is not on the PATH")
async def test_the_standings_take_even_turns_beside_the_podium_once_the_host_has_gone(monkeypatch):
    async with phone.chromium() as browser:
        wall = await phone.a_phone(browser, phone.TELEVISION)
        # A busy machine draws an instant evening seconds late. Neither side may give up on the link
        # meanwhile, since a page whose clock is stopped never opens another.
        await phone.stop_the_clock(wall)
        monkeypatch.setattr("pan_lan.web.site.PING_EVERY", None)
        async with an_evening(bots=25, arrangement=Arrangement("tournament", 1)) as (site, host):
            await phone.visit(wall, f"{site.url}wall")
            host.send(Start())
            await until(host, lambda scene: scene.room.rounds.phase == "break")
            host.send(Start())
            await wall.wait_for_selector(".podium")
        await wall.wait_for_selector(".finished")
        turns = set()
        for _ in range(6):
            turns.add(tuple(await wall.locator(".side .name:visible").all_inner_texts()))
            await wall.clock.run_for(8000)
        assert await wall.is_visible(".podium") and wall.errors == []
    sizes = [len(turn) for turn in turns]
    assert sum(sizes) == 25 and len(sizes) > 1 and max(sizes) - min(sizes) <= 1


async def test_it_offers_no_seat_once_the_final_has_begun():
    stage = text_of((await screens.regions_of("wall-final", "en", "dark"))["stage"])
    assert "Scan to watch" in stage and "Scan to play" not in stage
