"""Photographs the page for phones and the wall.

    .venv/bin/python -m scripts.page_pictures           the docs' pictures, into docs/pictures
    .venv/bin/python -m scripts.page_pictures FOLDER    every screen at each size, to look over

It needs Chromium on the PATH, and the DejaVu fonts.
"""

import asyncio
import sys
from pathlib import Path

from scripts.pictures import README_NAMES
from tests.support import moments
from tests.web import phone, screens

IN_THE_DOCS = [("phone", "turn", phone.USUAL, 2), ("television", "wall-round", phone.TELEVISION, 1)]
PHONES = [
    (phone.USUAL, "en", "dark"),
    (phone.SMALL, "fr", "light"),
    (phone.BIG_TEXT, "fr", "dark"),
    (phone.ENLARGED, "en", "dark"),
    (phone.SIDEWAYS, "fr", "dark"),
    (phone.ZOOMED, "fr", "dark"),
    (phone.LAPTOP, "en", "light"),
]
WALLS = [(phone.TELEVISION, "fr", "dark"), (phone.BIG_TELEVISION, "en", "dark")]


async def for_the_docs(browser):
    for file, name, size, scale in IN_THE_DOCS:
        page = await phone.a_phone(browser, size, device_scale_factor=scale)
        await screens.put_on(page, name)
        await page.screenshot(path=Path(__file__).parents[1] / "docs" / "pictures" / f"{file}.png")


async def to_look_over(browser, folder):
    for names, looks in ([*screens.POSTERS, *screens.PHONE], PHONES), (screens.WALL, WALLS):
        for size, language, theme in looks:
            page = await phone.a_phone(browser, size)
            for name in names:
                await screens.put_on(page, name, language, theme)
                path = Path(folder) / f"{size}-{name}.png"
                await page.screenshot(path=path, full_page=True)


async def main(folder=""):
    moments.NAMES = README_NAMES
    async with phone.chromium() as browser:
        await (to_look_over(browser, folder) if folder else for_the_docs(browser))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
