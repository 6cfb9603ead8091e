"""The real app, shown the scenes of a real host and client under a fake clock."""

import asyncio
import os
from contextlib import asynccontextmanager
from pathlib import Path

from rich.segment import Segment
from textual.color import TRANSPARENT
from textual.events import Key
from textual.renderables.background_screen import BackgroundScreen

from pan_lan.cli.home import home_page
from pan_lan.presentation.language import Voice
from pan_lan.presentation.presenters.table import TablePresenter
from pan_lan.presentation.presenters.wall import WallPresenter
from pan_lan.presentation.viewer import Viewer
from pan_lan.store.profile import Profile
from pan_lan.tui.app import PanLan
from pan_lan.tui.widgets.bar import Shortcut
from pan_lan.tui.widgets.choices import Tiles
from pan_lan.web.results_page import results_page
from tests.support.party_visit import PartyVisit

SNAPSHOTS = Path(__file__).parents[1] / "tui" / "snapshots"
KEY_NAMES = {"?": "question_mark", "+": "plus", "-": "minus", " ": "space"}


class Desk:
    """A person in front of the app."""

    def __init__(self, pilot, visit=None):
        self.pilot, self.app, self.visit = pilot, pilot.app, visit
        self.now = 0.0
        self.app.viewer.guard.clock = lambda: self.now

    @property
    def rows(self):
        """The whole screen, dialogs and notices included, as styled segments."""
        whole = self.app.console.render(BackgroundScreen(self.app.screen, TRANSPARENT))
        return list(Segment.split_lines(whole))

    @property
    def text(self):
        return "".join("".join(part.text for part in row).rstrip() + "\n" for row in self.rows)

    @property
    def ansi(self):
        rows = ((style.render(text) if style else text for text, style, _ in r) for r in self.rows)
        return "\n".join(map("".join, rows))

    @property
    def page(self):
        return self.app.screen.page

    @property
    def highlighted(self):
        asked = self.page.asked
        return None if asked.highlighted is None else asked.buttons[asked.highlighted].title

    async def look(self):
        await self._settle()
        return self.text

    async def _settle(self):
        if self.visit:
            self.visit.device.note_a_change()
        # A message may lead to another, or to a new layout and then to more drawing.
        for _ in range(100):
            await self.pilot.pause(0)
            await self.pilot.pause(0)
            nodes = self.app.screen.walk_children(with_self=True)
            if not any(node.message_queue_size for node in (self.app, *nodes)):
                break

    async def sees(self, words):
        async with asyncio.timeout(30):
            while words not in await self.look():
                await self.pilot.pause()

    async def press(self, *keys, after=1.0):
        """Each key comes `after` so many seconds, by the clock that tells a held key."""
        for key in keys:
            self.now += after
            self.app.post_message(Key(KEY_NAMES.get(key, key), key if len(key) == 1 else None))
            await self._settle()

    async def tap(self, title, after=1.0):
        self.now += after
        screen, titles = self.app.screen, [button.title for button in self.page.asked.buttons]
        shortcuts = [each for each in screen.query(Shortcut) if each.button.title == title]
        assert title in titles or shortcuts, f"no {title} to tap:\n{self.text}"
        if title not in titles:
            await self.pilot.click(shortcuts[0])
        elif isinstance(picker := screen.choices.picker, Tiles):
            place = picker.laid_out.regions[titles.index(title)]
            await self.pilot.click(picker, offset=tuple(map(int, place.center)))
        else:
            await self.pilot.click(picker, offset=(3, titles.index(title) - picker.scroll_offset.y))
        return await self.look()


@asynccontextmanager
async def at_screen(first, size=(80, 24), profile=None, visit=None, voice=None, **preferences):
    """`first` makes a presenter for a viewer."""
    profile = profile or Profile(None)
    profile.change(**preferences)
    viewer = Viewer(profile, voice or Voice(profile.preferences.language))
    viewer.results_page = results_page
    async with (
        viewer.looking_at(first(viewer)),
        PanLan(viewer).run_test(size=size, notifications=True) as pilot,
    ):
        desk = Desk(pilot, visit)
        await pilot.pause()
        await desk.look()
        yield desk


def at_table(guest, size=(80, 24), web=None, solo=False, **options):
    visit = PartyVisit(guest, web)
    return at_screen(lambda v: TablePresenter(v, visit, solo), size, visit=visit, **options)


def at_wall(wall, size=(200, 50), web="http://192.168.1.5:18831/", **options):
    visit = PartyVisit(wall, web)

    def presenter(viewer):
        return WallPresenter(viewer, visit, clock=lambda: wall.party.now)

    return at_screen(presenter, size, visit=visit, **options)


def at_home(name="Ana", **options):
    return at_screen(
        lambda viewer: home_page(viewer, "127.0.0.1"), profile=Profile.open(), name=name, **options
    )


def matches_snapshot(name, text):
    """Set PAN_LAN_NEW_SNAPSHOTS=1 to write them, then read the diff before committing it."""
    path = SNAPSHOTS / f"{name}.txt"
    if os.environ.get("PAN_LAN_NEW_SNAPSHOTS"):
        path.write_text(text, "utf-8")
    assert text == path.read_text("utf-8")
