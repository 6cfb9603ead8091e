"""A viewer's pages as the regions of one HTML page, and what a gesture on them picks."""

from itertools import count, takewhile
from typing import Final, assert_never

from pan_lan.presentation.displays.wall import WallDisplay
from pan_lan.presentation.page import Bell, Box, Page, TextBox
from pan_lan.presentation.text import Feed, one_line
from pan_lan.presentation.viewer import Presentation, Viewer
from pan_lan.presentation.words.browser import labels
from pan_lan.web.drawing import draw
from pan_lan.web.isolation import isolated
from pan_lan.web.look import look_of
from pan_lan.web.messages import Back, Escape, Frame, Gesture, Pick, Press, Toast, Write

FEED_LINES: Final = 30
LEAVE_KEY: Final = "q"

Regions = dict[str, dict[str, object]]

# Shared, so that a number from a socket that has gone names no question on the next one.
_serials = count(1)


class Screen:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._drawn: Regions = {}
        self._look: dict[str, object] = {}
        self._question: tuple[object, ...] = ()
        self._serial = 0
        self._feed: Feed | None = None
        self._feed_owner: Presentation | None = None

    def frame(self) -> Frame:
        """Only a region whose contents have changed is drawn again."""
        viewer, frame = self._viewer, Frame()
        with viewer.voice.speaking():
            if self._look != (look := look_of(viewer.profile.preferences)):
                self._look, self._drawn = look, {}
                frame.look, frame.labels = look, labels()
            pages = self._pages()
            if pages:
                frame.toasts += self._newly_said(viewer.stack[-len(pages)], _feed_of(pages[0]))
            for name, contents in self._regions(pages).items():
                if self._drawn.get(name) != contents:
                    self._drawn[name] = contents
                    frame.regions[name] = draw(f"{name}.html", **contents)
        for notice in viewer.take_notices():
            if isinstance(notice, Bell):
                frame.bell = True
            else:
                frame.toasts.append(Toast(isolated(notice.text), notice.kind))
        return frame

    def obey(self, gesture: Gesture) -> None:
        viewer, pages = self._viewer, self._pages()
        if not pages:
            return
        front, page = viewer.stack[-1], pages[-1]
        match gesture:
            case Pick(serial, place, text):
                if serial == self._serial:
                    if isinstance(page.body, TextBox):
                        front.write(one_line(text))
                    front.pick(place)
            case Press(key):
                if not isinstance(page.body, WallDisplay):
                    front.press(key)
            case Write(text):
                if page.asked.search:
                    front.write(one_line(text))
            case Escape():
                front.escape()
            case Back():
                # On the page that fills the screen, Escape would open the menu.
                is_inside = isinstance(page.body, Box) or page.asked.is_nested
                if is_inside or all(button.key != LEAVE_KEY for button in page.shortcuts):
                    front.escape()
                else:
                    front.press(LEAVE_KEY)
            case _:
                assert_never(gesture)
        viewer.stir()

    def _pages(self) -> list[Page]:
        """The one that fills the screen, then the boxes over it."""
        pages: list[Page] = []
        stack = None
        # Making a page may close those in front of it.
        while stack != (stack := self._viewer.stack):
            pages = []
            for presentation in reversed(stack):
                pages.insert(0, presentation.page())
                if not isinstance(pages[0].body, Box):
                    break
        if stack and pages:
            # A question that follows from an option keeps `asked.serial`, yet its places differ.
            asked = pages[-1].asked
            titles = tuple(button.title for button in asked.buttons)
            question = (stack[-1], asked.serial, asked.prompt, titles)
            if question != self._question:
                self._question, self._serial = question, next(_serials)
        return pages

    def _newly_said(self, owner: Presentation, feed: Feed | None) -> list[Toast]:
        """On a small screen the feed is out of sight, so what people say also pops up."""
        # The lesson has a feed of its own, beside which all of the table's would look new.
        before = self._feed if owner is self._feed_owner else None
        self._feed_owner, self._feed = owner, feed
        if not (feed and before and feed.title == before.title):
            return []
        last = before.lines[-1] if before.lines else None
        # By identity, since the same words may be said twice.
        news = list(takewhile(lambda line: line is not last, reversed(feed.lines)))
        return [Toast(line.text, "said", line.speaker) for line in reversed(news) if line.speaker]

    def _regions(self, pages: list[Page]) -> Regions:
        if not pages:
            return {}
        page, box = pages[0], pages[-1] if len(pages) > 1 else None
        feed = _feed_of(page)
        return {
            "heading": {"heading": page.heading},
            "stage": {"body": page.body},
            "feed": {"feed": feed},
            "caption": {"lines": page.caption},
            "question": {"asked": page.asked, "serial": None if box else self._serial},
            "shortcuts": {"buttons": page.shortcuts},
            "box": {"page": box, "serial": box and self._serial, "feed": box and feed},
        }


def _feed_of(page: Page) -> Feed | None:
    body = page.body.stage if isinstance(page.body, WallDisplay) else page.body
    feed: Feed | None = getattr(body, "feed", None)
    return feed and feed._replace(lines=feed.lines[-FEED_LINES:])
