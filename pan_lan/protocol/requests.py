"""What a guest sends. Every request is encrypted for the host."""

from typing import Annotated

from msgspec import Meta, Struct, field

from pan_lan.engine.cards import Seat
from pan_lan.engine.moves import Move
from pan_lan.engine.proof import Bytes32
from pan_lan.protocol.features import Features
from pan_lan.protocol.limits import MOST_MINUTES, MOST_PEOPLE, RECORDS_KEPT
from pan_lan.protocol.room import PersonId, Reaction, Settings
from pan_lan.protocol.rounds import Arrangement, FinalGames
from pan_lan.protocol.standings import TeamNumber


class _Request(Struct, frozen=True, tag_field="type"):
    pass


class Hello(_Request, frozen=True, tag="hello", omit_defaults=True):
    """Joins the evening, and is repeated as the guest's heartbeat."""

    name: str
    # These two are always sent, and msgspec never omits a default that a factory made.
    plays: bool = field(default_factory=lambda: True)
    password: Bytes32 | None = field(default_factory=lambda: None)
    features: Features = ()
    laptop: Bytes32 | None = None
    sits_out: bool | None = None
    """What the guest last chose in this run. None leaves it as the host remembers it."""
    rename: str = ""
    """Chosen in this run. `name` stays what it was, so a client that forgets undoes nothing."""
    records: Annotated[tuple[int, ...], Meta(max_length=RECORDS_KEPT)] = ()
    """The guest's latest games whose records they have."""
    wall: bool = False
    """The guest is a wall display, which is let in but not listed."""
    code: Bytes32 | None = None
    """The host code or a seat's, until it is answered."""
    person: PersonId = 0
    """Who the guest was last told that they are."""
    device: Bytes32 | None = None
    """A secret that is the same for all who share one laptop or phone."""
    team: str = ""
    """Whom they came to play for. It counts once, so it undoes no later choice."""


class Bye(_Request, frozen=True, tag="bye", omit_defaults=True):
    others_stay: bool = False
    """The guest leaves a shared device, which is not to bring them back when it starts afresh."""


class Pledge(_Request, frozen=True, tag="pledge"):
    game: int
    pledge: Bytes32


class Contribute(_Request, frozen=True, tag="contribute"):
    game: int
    contribution: Bytes32


class Choose(_Request, frozen=True, tag="choose"):
    """A move, with the decision that it answers: a repeat can never answer another."""

    game: int
    decision: int
    move: Move


class Say(_Request, frozen=True, tag="say"):
    text: str


class React(_Request, frozen=True, tag="react"):
    reaction: Reaction


class Guess(_Request, frozen=True, tag="guess"):
    game: int
    seat: Seat


class Back(_Request, frozen=True, tag="back"):
    """A benched player has pressed a key."""


class Look(_Request, frozen=True, tag="look", omit_defaults=True):
    """Asks for these tables as they are now, and maybe for the whole room."""

    tables: Annotated[tuple[int, ...], Meta(max_length=2)] = ()
    room: bool = False


class OfferSeat(_Request, frozen=True, tag="offerseat"):
    """Asks for a code with which another device can take this seat."""


class Claim(_Request, frozen=True, tag="claim"):
    """Asks a host for a seat that was this person's on another device."""

    person: PersonId


class JoinTeam(_Request, frozen=True, tag="jointeam"):
    """A name that no team has makes a new one, and an empty name leaves the team."""

    name: str


class Start(_Request, frozen=True, tag="start", omit_defaults=True):
    """Deals, once those whom the deal waits for are back."""

    without: Annotated[tuple[PersonId, ...], Meta(max_length=MOST_PEOPLE)] = ()
    """Ends that wait. Those of them who are still away have gone."""


class AddBot(_Request, frozen=True, tag="addbot"):
    level: str


class Remove(_Request, frozen=True, tag="remove"):
    person: PersonId


class Mute(_Request, frozen=True, tag="mute"):
    person: PersonId
    on: bool


class Configure(_Request, frozen=True, tag="configure"):
    settings: Settings


class Pause(_Request, frozen=True, tag="pause"):
    on: bool


class Lock(_Request, frozen=True, tag="lock"):
    on: bool


class Arrange(_Request, frozen=True, tag="arrange"):
    """Chooses how the evening is played, or changes a tournament's number of rounds."""

    arrangement: Arrangement


class SetTime(_Request, frozen=True, tag="settime"):
    """Before the first round, makes the evening a tournament of so many minutes."""

    minutes: Annotated[int, Meta(ge=1, le=MOST_MINUTES)]


class AddTime(_Request, frozen=True, tag="addtime"):
    """Moves the expected end later, or earlier."""

    minutes: Annotated[int, Meta(ge=-MOST_MINUTES, le=MOST_MINUTES)]


class SetFinal(_Request, frozen=True, tag="setfinal"):
    games: FinalGames


class Assign(_Request, frozen=True, tag="assign"):
    """Puts someone in the team of this name, as `JoinTeam` would."""

    person: PersonId
    name: str


class NameTeam(_Request, frozen=True, tag="nameteam"):
    """Renames a team. With no `team` it adds one, and with no `name` it disbands one."""

    team: str
    name: str


class SplitTeams(_Request, frozen=True, tag="splitteams"):
    """Spreads those who have no team over so many, now and at each deal. 0 disbands them all."""

    count: TeamNumber


class Rename(_Request, frozen=True, tag="rename"):
    person: PersonId
    name: str


class Readmit(_Request, frozen=True, tag="readmit"):
    """Undoes a removal."""

    person: PersonId


class Hurry(_Request, frozen=True, tag="hurry"):
    """Stand-ins make this table's moves for whoever does not move at once."""

    table: int


class Drop(_Request, frozen=True, tag="drop"):
    """Someone stays in the room, and is seated in no round until they are admitted again."""

    person: PersonId
    on: bool


class Hold(_Request, frozen=True, tag="hold"):
    """The host deals only when it is told to, or else by itself."""

    on: bool


class Promote(_Request, frozen=True, tag="promote"):
    person: PersonId
    on: bool


class ShowCodes(_Request, frozen=True, tag="showcodes"):
    pass


class ChangeCodes(_Request, frozen=True, tag="changecodes"):
    pass


class Approve(_Request, frozen=True, tag="approve"):
    """Grants or declines this person's claim to a seat."""

    person: PersonId
    on: bool


class Appoint(_Request, frozen=True, tag="appoint", omit_defaults=True):
    """Lets a guest's laptop, or the applicant with this key, be the deputy. Or says no to it."""

    on: bool
    person: PersonId = 0
    key: Bytes32 | None = None


class Dismiss(_Request, frozen=True, tag="dismiss"):
    """The deputy gets no more copies."""


class HandOver(_Request, frozen=True, tag="handover"):
    pass


class End(_Request, frozen=True, tag="end"):
    pass


Order = (
    Start
    | AddBot
    | Remove
    | Mute
    | Configure
    | Pause
    | Lock
    | Arrange
    | SetTime
    | AddTime
    | SetFinal
    | Assign
    | NameTeam
    | SplitTeams
    | Rename
    | Readmit
    | Hurry
    | Drop
    | Hold
    | Promote
    | ShowCodes
    | ChangeCodes
    | Approve
    | Appoint
    | Dismiss
    | HandOver
    | End
)
"""These are for the owner and the co-hosts. Any guest may end a wait that they have left."""
ReliableRequest = Order | OfferSeat | Claim | JoinTeam
"""These are repeated until they are answered."""
Request = (
    Hello | Bye | Pledge | Contribute | Choose | Say | React | Guess | Back | Look | ReliableRequest
)

RequestId = tuple[int, int]
"""`seen` and `count` as they were when a reliable request was made. Its repeats share them."""


class RequestEnvelope(Struct, frozen=True, omit_defaults=True):
    """The host takes a guest's envelopes only in rising order of `(seen, count)`."""

    seen: int
    """The `seq` of the newest broadcast or notice that the guest has, which dates the request."""
    count: int
    request: Request
    given: RequestId | None = None
    """The id of a reliable request, under its released key."""
