"""Phones and the wall go to the deputy's page. It has another address, so no cookie goes along."""

import asyncio

import pytest

from pan_lan.runtime.tasks import in_background
from tests.support.processes import posix_only
from tests.support.visits import guest_at
from tests.web.bare_page import site_at
from tests.web.phone import (
    CHROMIUM,
    SUGGESTED,
    TELEVISION,
    a_phone,
    chromium,
    on_the_lan,
    play_until,
    sit_down,
    visit,
)

TABLE = ("--web", "--seats", 2, "--bots", 1, "--games", 1, "--turn-seconds", 0)

pytestmark = pytest.mark.thorough


def deputy_of(host, pan_lan, tmp_path):
    standby = ("--standby", host.address, "--code", host.ready["deputy_code"], "--port", 0)
    own = ("--bind", "127.0.0.2", "--headless", "--json", "--name", "Box")
    deputy = pan_lan.start("host", *standby, *own, env={"PAN_LAN_HOME": str(tmp_path / "deputy")})
    deputy.event("standing_by")
    return deputy


def told_of_the_deputy(page):
    told = asyncio.Event()

    def hear(frame):
        if "127.0.0.2" in frame:
            told.set()

    page.on("websocket", lambda socket: socket.on("framereceived", hear))
    return told.wait()


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH")
@pytest.mark.parametrize("is_handed_over", [True, False], ids=["hand-over", "takeover"])
async def test_a_phone_and_the_wall_follow_by_themselves(pan_lan, tmp_path, is_handed_over):
    host = pan_lan.host(*TABLE)
    async with chromium() as browser:
        page, wall = await a_phone(browser), await a_phone(browser, TELEVISION)
        await page.context.add_cookies(
            [{"name": "pan-lan.theme", "value": "light", "url": on_the_lan(host.ready["web"])}]
        )
        both_know = asyncio.gather(*map(told_of_the_deputy, (page, wall)))
        await visit(wall, host.ready["web"] + "wall")
        await sit_down(page, host.ready["web"], "Evan")
        await page.tap(SUGGESTED + ".held")
        await page.wait_for_selector("text=Trick 2 of 4: lay")
        deputy = await in_background(deputy_of, host, pan_lan, tmp_path)
        await both_know
        host.popen.terminate() if is_handed_over else host.kill()
        if not is_handed_over:
            await page.wait_for_selector("#link:has-text('Box can take over')")
        there = (await in_background(deputy.event, "ready"))["web"]
        await page.wait_for_url(there)
        await wall.wait_for_url(there + "wall")
        await page.wait_for_selector(f"text=Trick {2 if is_handed_over else 1} of 4: lay")
        for each in () if is_handed_over else (page, wall):
            await each.wait_for_selector("text=is dealt again")
        assert await page.get_attribute("html", "data-theme") == "light"
        await play_until(page, ".PodiumDisplay")
        await wall.wait_for_selector("text=Thank you for playing")
    assert page.errors == wall.errors == [] and deputy.wait() == 0


async def test_a_deputys_page_says_not_yet_while_the_host_is_there(pan_lan, tmp_path):
    deputy_of(host := pan_lan.host(*TABLE), pan_lan, tmp_path)
    async with site_at(host.ready["web"]) as site:
        phone = await site.phone("Zoe")
        await phone.until(lambda: phone.latest("next_page"))
        there = phone.latest("next_page")
    async with site_at(there["url"]) as site:
        session = (await site.page()).session
        assert (await session.post("/follow", data=there["ticket"])).status == 202
        assert (await session.post("/follow", data=b"\xff no ticket")).status == 403


@posix_only("signals between processes")
async def test_the_old_page_sends_on_a_sleeper_a_wall_and_a_latecomer(pan_lan, tmp_path):
    host = pan_lan.host(*TABLE, "--linger", 600)
    async with site_at(host.ready["web"]) as site:
        zoe = await site.phone("Zoe")
        await zoe.first_card()
        hand, zoe.is_frozen = zoe.choices, True
        await zoe.sees("OFFLINE")
        await zoe.socket.close()
        # The sleeper's page has never heard of this deputy.
        deputy = await in_background(deputy_of, host, pan_lan, tmp_path)
        host.popen.terminate()
        there = (await in_background(deputy.event, "ready"))["web"]
        await in_background(host.event, "replaced")
        await in_background(host.complaint, "whoever was away: Zoe.")
        for page in (await site.phone("Late"), await site.wall(), await zoe.reload()):
            await page.until(lambda page=page: page.latest("next_page"))
            sent_on = page.latest("next_page")
            assert (sent_on["url"], sent_on["is_due"]) == (there, True)
    async with site_at(there) as site:
        zoe = await site.page()
        await zoe.session.get("/follow", params={"ticket": sent_on["ticket"]})
        await (await zoe.reload()).first_card()
        assert zoe.choices == hand and await in_background(host.wait) == 0


@posix_only("signals between processes")
async def test_a_second_signal_ends_the_wait_after_a_hand_over(pan_lan, tmp_path):
    host = pan_lan.host(*TABLE, "--linger", 600)
    deputy_of(host, pan_lan, tmp_path)
    async with guest_at(host.address) as ana:
        ana.sleep()
        host.popen.terminate()
        await in_background(host.complaint, "whoever was away")
        host.popen.terminate()
        assert await in_background(host.wait) == 0 and len(host.events("replaced")) == 1
