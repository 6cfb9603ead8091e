"""Everything that can be chosen. Each page has a closed union, and its presenter handles it all."""

from enum import Enum, auto
from pathlib import Path
from typing import Generic, TypeVar

from msgspec import Struct

from pan_lan.engine.moves import Move
from pan_lan.protocol.requests import Assign, JoinTeam, NameTeam, Rename, Request
from pan_lan.protocol.room import PersonId

T = TypeVar("T")


class Navigate(Enum):
    BACK = auto()
    """To the question that led to this one."""
    CLOSE = auto()


class Prefer(Struct, frozen=True):
    preference: str
    value: str | int


# What any page may offer.
CommonChoice = Navigate | Prefer


class Destination(Enum):
    SOLO = auto()
    TOGETHER = auto()
    LEARN = auto()
    HOST = auto()
    HOST_WITH_PHONES = auto()
    TYPE_ADDRESS = auto()
    RENAME = auto()
    RULES = auto()


class Join(Struct, frozen=True):
    address: str
    typed: bool = True
    """Only what was typed is worth remembering: an announced address names tonight's evening."""


class Resume(Struct, frozen=True):
    journal: Path


class PastGame(Struct, frozen=True):
    path: Path


class PastEvening(Struct, frozen=True):
    path: Path


class PastLeague(Struct, frozen=True):
    """Leads to the evenings that a league can be made of."""


HomeChoice = Destination | Join | Resume | PastGame | PastEvening | PastLeague


class LeagueChoice(Enum):
    SHOW = auto()
    ALL_OR_NONE = auto()


class SaveAs(Enum):
    PAGE = ".html"
    SPREADSHEET = ".csv"


class ResultsChoice(Enum):
    SAVE = auto()
    TEAMS_OR_PEOPLE = auto()


class Answer(Struct, Generic[T], frozen=True):
    """To a question on the way to a table."""

    value: T


class LocalAction(Enum):
    """A choice at a table that is for this computer to carry out, not for the host."""

    RULES = auto()
    CHAT = auto()
    MENU = auto()
    LOBBY = auto()
    WATCH = auto()
    FAST_FORWARD = auto()
    SKIP_TO_RESULT = auto()
    DEAL_TO_NEW_RIVALS = auto()
    REVIEW = auto()
    LEARN = auto()
    PLAY = auto()
    SIT_OUT = auto()
    COME_BACK = auto()
    RENAME = auto()
    CODE = auto()
    ADD_A_PLAYER = auto()
    LEAVE_THE_DEVICE = auto()
    """For one of those who share it."""
    QUIT = auto()
    """Asks first."""
    LEAVE = auto()


class Watch(Struct, frozen=True):
    table: int


class DeputyChoice(Enum):
    SHOW_THE_CODE = auto()
    STAND_BY = auto()
    TYPE_THE_CODE = auto()
    STAND_DOWN = auto()
    TAKE_OVER = auto()
    STAY = auto()
    """As a guest, after hosting."""


class Show(Enum):
    STANDINGS = auto()
    INVITATION = auto()
    WAYS_TO_SAVE = auto()


class AskForAName(Struct, frozen=True):
    """The request is sent with whatever is typed as its `name`."""

    prompt: str
    suggestion: str
    request: Rename | JoinTeam | Assign | NameTeam


EveningChoice = Show | AskForAName


class Uncover(Struct, frozen=True):
    """This person says that they hold the shared device."""

    person: PersonId


class MadeBy(Struct, frozen=True):
    """A choice of one of those who share a device."""

    person: PersonId | None
    choice: "TableChoice"


TableChoice = Move | Request | LocalAction | Watch | DeputyChoice | EveningChoice | Uncover | MadeBy


class LessonChoice(Enum):
    GO_ON = auto()
    STRAY = auto()
    """A move that is not the one being taught."""
    RULES = auto()


class ReplayChoice(Enum):
    START = auto()
    PREVIOUS = auto()
    NEXT = auto()
    END = auto()
    REVIEW = auto()


class SeeAgain(Struct, frozen=True):
    """Open the replay at a moment that the review speaks of."""

    move: int
    remark: str


class PromptChoice(Enum):
    SUBMIT = auto()
