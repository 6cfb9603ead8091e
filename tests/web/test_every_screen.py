"""Each screen of the page is measured at each size, and audited by axe-core."""

import os

import pytest

from tests.web import phone, screens
from tests.web.screens import FAULTS

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.timeout(600),
    pytest.mark.skipif(not phone.CHROMIUM, reason="Chromium is not on the PATH"),
]

AXE = os.environ.get("PAN_LAN_AXE")
OF_A_PHONE = [*screens.POSTERS, *screens.PHONE]


async def findings(names, size, language, theme, inspect):
    found = {}
    async with phone.chromium() as browser:
        page = await phone.a_phone(browser, size)
        for name in names:
            await screens.put_on(page, name, language, theme)
            found[name] = await inspect(page)
    return {name: faults for name, faults in found.items() if faults}


@pytest.mark.parametrize(
    ("names", "size", "language"),
    [
        (OF_A_PHONE, phone.SMALL, "fr"),
        (OF_A_PHONE, phone.USUAL, "fr"),
        (OF_A_PHONE, phone.BIG_TEXT, "fr"),
        (OF_A_PHONE, phone.ENLARGED, "en"),
        (OF_A_PHONE, phone.SIDEWAYS, "fr"),
        (OF_A_PHONE, phone.ZOOMED, "fr"),
        (OF_A_PHONE, phone.LAPTOP, "en"),
        (screens.WALL, phone.TELEVISION, "fr"),
        (screens.WALL, phone.BIG_TELEVISION, "en"),
    ],
)
async def test_all_fits_and_is_big_enough_to_read_and_to_tap(names, size, language):
    assert await findings(names, size, language, "dark", lambda page: page.evaluate(FAULTS)) == {}


@pytest.mark.skipif(not AXE, reason="PAN_LAN_AXE does not name axe-core's axe.min.js")
@pytest.mark.parametrize(
    ("names", "size", "language", "theme"),
    [
        (OF_A_PHONE, phone.USUAL, "en", "dark"),
        (OF_A_PHONE, phone.SMALL, "fr", "light"),
        (screens.WALL, phone.TELEVISION, "en", "dark"),
    ],
)
async def test_axe_finds_no_violation(names, size, language, theme):
    async def violations(page):
        await page.add_script_tag(path=AXE)
        # axe-core cannot tell the contrast over a gradient, but it can over the colour beneath.
        await page.add_style_tag(content="body, .felt, .face { background-image: none !important }")
        report = await page.evaluate("axe.run()")
        assert "color-contrast" in [rule["id"] for rule in report["passes"]]
        return [
            (rule["id"], node["html"]) for rule in report["violations"] for node in rule["nodes"]
        ]

    assert await findings(names, size, language, theme, violations) == {}
