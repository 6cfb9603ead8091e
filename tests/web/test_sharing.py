"""Three people pass one phone round, in Chromium."""

import json

import pytest

from tests.web import screens
from tests.web.phone import CHROMIUM, SUGGESTED, a_phone, chromium, play_until, sit_down

pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH"),
    pytest.mark.thorough,
]

A_HAND = ".held"
IS_IN_SIGHT = """(row) => {
    const { x, y, width, height } = row.getBoundingClientRect();
    return row.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


async def add_a_player(page, name):
    await page.tap("[data-press=m]")
    await page.tap("text=Add a player here")
    await page.fill("#box input", name)
    await page.tap("#box " + SUGGESTED)
    await page.wait_for_selector(f"text={name} now plays on this device too")


async def test_no_hand_is_in_the_page_but_its_holders_through_a_reload_and_a_resume(pan_lan):
    host = pan_lan.host("--web", "--seats", 3, "--games", 1, "--turn-seconds", 0)
    async with chromium() as browser:
        page = await a_phone(browser)
        await sit_down(page, host.ready["web"], "Ana")
        for name in ("Léa", "Tom"):
            await add_a_player(page, name)
        await page.tap("button:enabled:has-text('I am Ana')")
        card = page.locator(SUGGESTED + A_HAND)
        await card.tap()
        await page.wait_for_selector("text=Pass it to Léa")
        assert not await page.query_selector(A_HAND)

        await page.reload()
        await page.tap("button:enabled:has-text('I am Léa')")
        await card.wait_for()
        host.popen.terminate()
        await page.wait_for_selector("text=this page comes back")
        assert host.wait() == 0
        host = pan_lan.host("--resume")
        await page.wait_for_selector("button:has-text('I am Tom')")
        assert not await page.query_selector(A_HAND)
        await play_until(page, ".PodiumDisplay")
        assert host.wait() == 0
    assert page.errors == []
    rows = map(json.loads, pan_lan.run("results", "--json").out)
    assert sorted(row["name"] for row in rows) == ["Ana", "Léa", "Tom"]


@pytest.mark.parametrize(
    ("screen", "holder"), [("shared-break", "main"), ("shared-standings", "#box")]
)
async def test_the_best_row_of_a_device_stays_in_sight_and_no_other_covers_it(screen, holder):
    async with chromium() as browser:
        page = await a_phone(browser)
        await screens.put_on(page, screen)
        rows = await page.locator(f"{holder} .ranks .me").all()
        assert len(rows) == 3
        assert await rows[0].evaluate(IS_IN_SIGHT)
