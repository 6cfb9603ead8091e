"""Several people in front of one screen, with a clock of their own for the covers."""

import asyncio
from contextlib import asynccontextmanager

from pan_lan.presentation.language import Voice
from pan_lan.presentation.presenters.table import TablePresenter
from pan_lan.presentation.viewer import Viewer
from pan_lan.store.profile import Profile
from tests.support import pages
from tests.support.processes import PATIENCE


class Family:
    def __init__(self, viewer):
        self.viewer, self.now = viewer, 0.0
        viewer.guard.clock = lambda: self.now

    @property
    def page(self):
        return pages.page(self.viewer)

    @property
    def caption(self):
        return " ".join(line.text for line in self.page.caption)

    @property
    def cards(self):
        return [button.card.value for button in self.page.asked.buttons if button.card]

    def pick(self, *titles):
        """After a second, as it takes to pass the device."""
        assert self.page
        self.now += 1
        pages.pick(self.viewer, *titles)

    def lay_a_card(self, name):
        self.pick(f"I am {name}")
        self.pick(pages.titles(self.viewer)[0])

    def write(self, text):
        self.viewer.stack[-1].write(text)
        self.pick("OK")

    async def until(self, is_so):
        async with asyncio.timeout(PATIENCE):
            async for _change in self.viewer.changes():
                if is_so():
                    return


@asynccontextmanager
async def in_front_of(visit, solo=False):
    family = Family(viewer := Viewer(Profile(None), Voice("en")))
    async with viewer.looking_at(TablePresenter(viewer, visit, solo)):
        yield family
