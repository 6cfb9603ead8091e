"""What a person has in front of them at one moment, whatever their device."""

import asyncio
from datetime import datetime, timedelta
from typing import NamedTuple

from pan_lan.presentation.page import Notice, Page

OPENS_AT = datetime(2026, 12, 18, 19)


def time_of_day(moment):
    return OPENS_AT + timedelta(seconds=moment)


def now():
    return asyncio.get_running_loop().time()


class Sight(NamedTuple):
    at: float = 0
    language: str = "en"
    pages: tuple[Page, ...] = ()
    """The one that fills the screen, then the dialogs over it. Plain mode has the last alone."""
    notices: tuple[Notice, ...] = ()
    """Those that have just appeared."""
    lines: tuple[str, ...] = ()
    """What has just been printed. In plain mode, that is all that can be read."""
    banner: tuple[str, ...] = ()
    """What a browser says by itself, over the page or in its place."""

    @property
    def front(self):
        return self.pages[-1] if self.pages else None


class Device:
    """A person may use `sight`, `pick`, `press`, `write` and `search`, and nothing else."""

    draws_pages = True

    def __init__(self, language):
        self.sight = Sight(language=language)
        self.sights = []

    def show(self, notices=(), lines=(), **changes):
        before = self.sight
        if notices or lines or any(getattr(before, part) != new for part, new in changes.items()):
            self.sight = before._replace(at=now(), notices=notices, lines=lines, **changes)
            self.sights.append(self.sight)
