"""What passes over a page's socket, as JSON. Nothing but that page may rely on it."""

from typing import Literal

from msgspec import Struct


class Toast(Struct):
    text: str
    kind: str
    speaker: str = ""


class NextPage(Struct):
    """The deputy's, to go to if this one is lost. With no `url` there is none."""

    url: str = ""
    ticket: str = ""
    is_due: bool = False
    """The evening is hosted there already."""
    while_offline: str = ""
    """What the page says once it has lost its own server, which can then tell it nothing."""


class Keepsake(Struct):
    """One table of results. The first `winners` rows share first place."""

    title: str
    notes: list[str]
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    winners: int
    awards: list[str]


class Frame(Struct, omit_defaults=True):
    """What has changed since the last one."""

    regions: dict[str, str] = {}
    """The new HTML inside each element, by its id."""
    look: dict[str, object] = {}
    labels: dict[str, str] = {}
    toasts: list[Toast] = []
    bell: bool = False
    results: list[Keepsake] = []
    """What to draw on the picture to keep, sent ahead since the server stops with the evening."""
    ending: str = ""
    to_the_door: bool = False
    """The guest has cancelled joining, and goes back to the name form."""
    closed: Literal["", "for-now", "for-good"] = ""
    next_page: NextPage | None = None
    ping: bool = False
    """The page's script answers it. A frozen page answers only the pings of its socket."""


class Pick(Struct, tag="pick"):
    serial: int
    """Of the question that was in sight."""
    place: int
    text: str = ""


class Press(Struct, tag="press"):
    key: str


class Escape(Struct, tag="escape"):
    pass


class Write(Struct, tag="write"):
    """What the box that searches a list now holds."""

    text: str


class Back(Struct, tag="back"):
    """The browser's own button."""


class Pong(Struct, tag="pong"):
    pass


Gesture = Pick | Press | Escape | Back | Write
