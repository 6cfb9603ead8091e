"""A person who reads pages and picks, with no front end."""

import asyncio
from contextlib import asynccontextmanager

from pan_lan.presentation.displays.review import ReviewDisplay
from pan_lan.presentation.language import Voice
from pan_lan.presentation.presenters.table import TablePresenter
from pan_lan.presentation.viewer import Viewer
from pan_lan.store.profile import Profile
from pan_lan.web.results_page import results_page
from tests.support.party_visit import PartyVisit
from tests.support.processes import PATIENCE


@asynccontextmanager
async def viewer_of(guest, language="en", deputy=None, kind=TablePresenter):
    viewer = Viewer(Profile(None), Voice(language))
    viewer.results_page = results_page if kind is TablePresenter else None
    visit = PartyVisit(guest)
    visit.deputy = deputy
    async with viewer.looking_at(kind(viewer, visit)):
        yield viewer


def page(viewer):
    return viewer.stack[-1].page()


def titles(viewer):
    return [button.title for button in page(viewer).asked.buttons]


def pick(viewer, *chosen):
    for title in chosen:
        viewer.stack[-1].pick(titles(viewer).index(title))


def menu(viewer, *chosen):
    page(viewer)
    viewer.stack[-1].press("m")
    pick(viewer, *chosen)


def notices(viewer):
    viewer.stack[0].page()
    return " ".join(getattr(notice, "text", "") for notice in viewer.take_notices())


async def opened_review(viewer):
    async with asyncio.timeout(PATIENCE):
        async for _change in viewer.changes():
            if isinstance(page(viewer).body, ReviewDisplay):
                break
    return page(viewer).body
