"""A newcomer's way to a table on their own computer."""

import asyncio
from contextlib import asynccontextmanager

from pan_lan.presentation.language import Voice
from pan_lan.presentation.presenters.starting import StartingPresenter
from pan_lan.presentation.viewer import Viewer
from pan_lan.store.profile import Profile
from tests.support.pages import pick
from tests.support.processes import PATIENCE


async def test_no_table_is_said_to_be_opening_until_the_name_is_given():
    opened_as = asyncio.Future()

    @asynccontextmanager
    async def open_slowly(_viewer, name):
        opened_as.set_result(name)
        yield await asyncio.Future()

    viewer = Viewer(Profile(None), Voice("en"))
    starting = StartingPresenter(viewer, open_slowly)
    async with viewer.looking_at(starting), asyncio.timeout(PATIENCE):
        async for _change in viewer.changes():
            if viewer.stack[-1] is not starting:
                break
        assert "Opening the table" not in repr(starting.page())
        viewer.stack[-1].write("Zoé")
        pick(viewer, "OK")
        assert await opened_as == "Zoé"
        assert "Opening the table" in repr(starting.page())
