"""Draws styled terminal text as a PNG, one character to a cell, through Chromium."""

import html
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from rich.cells import cell_len
from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

_STYLE = """
body { margin: 0; background: #12261f }
pre { margin: 0; display: inline-block; font: 16.6px/19px "DejaVu Sans Mono", monospace }
i { display: inline-block; height: 19px; font-style: normal; vertical-align: top; overflow: hidden }
"""


@contextmanager
def camera() -> Iterator[Page]:
    with sync_playwright() as playwright:
        quiet = [
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-lcd-text",
        ]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        yield browser.new_page(viewport={"width": 2200, "height": 1400})
        browser.close()


def photograph(page: Page, ansi: str, path: Path) -> None:
    rows = "\n".join("".join(_cells(row)) for row in Text.from_ansi(ansi).split())
    page.set_content(f"<style>{_STYLE}</style><pre>{rows}</pre>")
    page.locator("pre").screenshot(path=path)


def _cells(row: Text) -> Iterator[str]:
    for text, style, _ in row.render(Console()):
        css = style.get_html_style(MONOKAI) if style else ""
        for character in text:
            width = 10 * cell_len(character)
            yield f'<i style="width:{width}px;{css}">{html.escape(character)}</i>'
