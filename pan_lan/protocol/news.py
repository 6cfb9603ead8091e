"""What a host sends: notices and broadcasts to all, and replies to one guest."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from pan_lan.engine.board import Board
from pan_lan.engine.cards import Cards, Seat, Seats
from pan_lan.engine.events import Events
from pan_lan.engine.moves import Move
from pan_lan.engine.proof import Bytes32
from pan_lan.engine.record import Auto
from pan_lan.protocol.limits import (
    MOST_GUESSES,
    MOST_PEOPLE,
    MOST_SHARERS,
    MOVES_TOLD,
    RECORDS_KEPT,
)
from pan_lan.protocol.room import Lineup, PersonId, Result, Room, Shuffle
from pan_lan.protocol.room_changes import RoomChanges
from pan_lan.protocol.rounds import TableNumber
from pan_lan.protocol.text import clean_name

Milliseconds = Annotated[int, Meta(ge=0, le=10**8)]
Code = Annotated[str, Meta(pattern=r"\A[A-Z-]{0,40}\Z")]
Sharers = Annotated[tuple[str, ...], Meta(max_length=MOST_SHARERS)]
"""In answer to a first hello: the `name` in the hello of each other guest on the same device."""


class _News(Struct, tag_field="type", omit_defaults=True):
    seq: int
    """Rises with every message that a host sends, across its restarts too."""


class EveningNotice(_News, tag="notice"):
    """A table's answer to "who is there?"."""

    box_key: Bytes32
    name: str
    players: int
    seats: int
    playing: bool = False
    password: bool = False
    locked: bool = False
    spare: bool = False
    """The sender is a deputy whose host is silent, and it has not taken over."""
    entrants: Annotated[int, Meta(ge=0, le=MOST_PEOPLE)] | None = None
    """How many play at an evening of several tables, where `players` and `seats` say little."""
    closed: bool = False
    """A newcomer would get no game."""
    ended: bool = False
    """The evening is over, and the host reads no more requests and sends no more copies."""

    def __post_init__(self) -> None:
        self.name = clean_name(self.name)


class GameNews(Struct, omit_defaults=True):
    """All that is public in a game. The newest one is always enough to draw and play it."""

    number: int
    step: int
    """How many moves were made."""
    people: Lineup
    names: tuple[str, ...]
    board: Board
    events: Annotated[Events, Meta(max_length=8)] = ()
    """What the latest move led to."""
    auto: Auto | None = None
    stood_in: Seats = ()
    opens_in: Milliseconds = 0
    """Moves count only once the events have been staged."""
    closes_in: Milliseconds | None = None

    def __post_init__(self) -> None:
        self.names = tuple(map(clean_name, self.names))


class Broadcast(_News, tag="broadcast"):
    """One transition, or a heartbeat. A move that leaves the room as it was goes without it."""

    game: GameNews | None = None
    room: Room | None = None
    in_rounds: bool = False
    """A guest who knows of several tables is to listen to their topics instead."""


class RoomNews(_News, tag="room"):
    """A change in the room of several tables, or its heartbeat."""

    edition: int
    """The `seq` at which the room last changed."""
    since: int | None = None
    """The edition that the changes apply to. With none, they are the whole room."""
    changes: RoomChanges = RoomChanges()
    deals_in: Milliseconds | None = None
    ends_in: Milliseconds | None = None
    """Until an evening that runs by the clock is expected to end."""


class TableNews(_News, tag="table"):
    """All that is public at one table of a round. The newest one is always enough."""

    table: TableNumber
    """A signature does not cover the topic, so this is what says where the game is."""
    settled: int
    """The last game of the rounds before this one."""
    game: GameNews | None = None
    shuffle: Shuffle | None = None
    result: Result | None = None
    guesses: Annotated[tuple[tuple[PersonId, Seat], ...], Meta(max_length=MOST_GUESSES)] = ()


Signed = Broadcast | RoomNews | TableNews


class Hand(Struct, frozen=True):
    game: int
    dealt: Cards
    laid: Cards
    """In the order laid, the trick under way included."""


Reason = Literal[
    "password",
    "locked",
    "removed",
    "crowded",
    "wait",
    "too-fast",
    "illegal",
    "not-your-move",
    "not-owner",
    "too-few",
    "no-seat",
    "muted",
    "code",
    "moved",
    "seated",
    "overtaken",
    "no-deputy",
    "no-team",
]


class WelcomeReply(_News, tag="welcome"):
    person: PersonId
    """It is 0 for a wall display."""
    hand: Hand | None = None
    played_for_you: Annotated[tuple[Move, ...], Meta(max_length=MOVES_TOLD)] = ()
    """In the guest's latest game, since their own last move."""
    missed: Annotated[tuple[Result, ...], Meta(max_length=RECORDS_KEPT)] = ()
    """The guest's games whose records their hello did not list."""
    code: Reason | Literal["taken"] | None = None
    """What came of the code in the hello that this answers."""
    sharers: Sharers = ()


class Refusal(_News, tag="refusal"):
    reason: Reason
    count: int
    """The `count` of the envelope whose request is refused."""
    sharers: Sharers = ()


class Recap(_News, tag="recap"):
    """The answer to a `Look`."""

    room: RoomNews | None = None
    tables: Annotated[tuple[TableNews, ...], Meta(max_length=2)] = ()


class Done(_News, tag="done"):
    """A reliable request was carried out, now or when an earlier copy of it came."""

    count: int
    code: Code = ""
    """The host's or a seat's, for whoever may ask for it."""
    deputy_code: Code = ""


Reply = WelcomeReply | Refusal | Recap | Done
