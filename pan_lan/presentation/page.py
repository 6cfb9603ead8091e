"""All that a front end draws. Nothing in it needs a rule or a translation to be understood."""

from collections.abc import Hashable
from typing import Literal, NamedTuple

from pan_lan.presentation.displays.cards import Face
from pan_lan.presentation.displays.game import GameDisplay
from pan_lan.presentation.displays.lobby import LobbyDisplay
from pan_lan.presentation.displays.review import ReviewDisplay
from pan_lan.presentation.displays.sheet import Sheet
from pan_lan.presentation.displays.standings import PodiumDisplay, ResultDisplay, StandingsBox
from pan_lan.presentation.displays.wall import WallDisplay
from pan_lan.presentation.text import Line, Section


class Welcome(NamedTuple):
    cards: tuple[Face, ...]


class MenuBox(NamedTuple):
    """Nothing but its question."""

    interrupts: bool = False
    """It opens unasked, so it must keep clear of where the player was about to tap."""


class TextBox(NamedTuple):
    text: str
    longest: int
    is_secret: bool = False


class ReadingBox(NamedTuple):
    sections: tuple[Section, ...]


class InvitationBox(NamedTuple):
    lines: tuple[Line, ...]
    qr_code: tuple[tuple[int, ...], ...]


Tabletop = GameDisplay | LobbyDisplay | ResultDisplay | PodiumDisplay
# These open over the page before, which stays in sight.
Box = MenuBox | TextBox | ReadingBox | StandingsBox | InvitationBox
Body = Welcome | Tabletop | ReviewDisplay | Sheet | WallDisplay | Box


class Button(NamedTuple):
    title: str
    details: tuple[str, ...] = ()
    key: str = ""
    card: Face | None = None
    available: bool = True
    minor: bool = False
    """A narrow screen may leave it out."""


Shape = Literal["tiles", "list", "controls"]


class Search(NamedTuple):
    """Typing narrows a long list down."""

    label: str
    text: str


class Asked(NamedTuple):
    prompt: str = ""
    buttons: tuple[Button, ...] = ()
    highlighted: int | None = None
    """What Enter alone picks."""
    shape: Shape = "tiles"
    serial: int = 0
    """Rises with each new question."""
    is_nested: bool = False
    decision: Hashable = None
    """Names a move that is owed, which the clock may make first."""
    search: Search | None = None
    is_secret: bool = False
    """Nothing of it may stay in sight once it is answered."""


class Heading(NamedTuple):
    title: str = ""
    aside: str = ""
    """Follows the title where there is space."""
    corner: Line = Line()


class Page(NamedTuple):
    heading: Heading
    body: Body
    caption: tuple[Line, ...]
    asked: Asked
    shortcuts: tuple[Button, ...]
    """What can be done at any time, each by its key."""
    unlisted: tuple[Button, ...]
    """Shortcuts that take up no space."""


class Notice(NamedTuple):
    """Said once, beside the page."""

    text: str
    kind: Literal["news", "warning", "lasting"] = "news"


class Bell(NamedTuple):
    pass
