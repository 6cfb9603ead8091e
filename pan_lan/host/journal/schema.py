"""Format 2 of the journal: what each of its parts holds, as msgpack maps.

These structs are the stored format, and a deputy's copy, so the host's classes and the wire's may
change freely. A field may be added, with a default. Any other change needs a new format. Only
the engine's `Record` and `HouseRules` are borrowed: saved games already hold them still.

| Part       | Holds           | Is written              |
|------------|-----------------|-------------------------|
| `port`     | an integer      | when the evening opens  |
| `evening`  | `StoredEvening` | when the room changes   |
| `table/N`  | `StoredTable`   | at each move there      |
| `result/N` | `StoredResult`  | once, when game N ends  |
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from pan_lan.engine.house_rules import HouseRules
from pan_lan.engine.record import Record


class _Stored(Struct, frozen=True, omit_defaults=True):
    pass


class StoredSettings(_Stored, frozen=True):
    seats: int
    rules: HouseRules
    pace: Literal["slow", "normal", "fast", "instant"]
    turn_seconds: float


class StoredMember(_Stored, frozen=True):
    id: int
    name: str
    key: bytes = b""
    level: str = ""
    plays: bool = True
    turns: int = 0
    last_game: int = 0
    games: int = 0
    wins: int = 0
    right_guesses: int = 0
    luck: float = 0
    nerve: float = 0
    thefts: int = 0
    upsets: int = 0
    ticket: int = 0
    sits_out: bool = False
    benched: bool = False
    muted: bool = False
    came_as: str = ""
    next_name: str = ""
    laptop: bytes = b""
    dropped: bool = False
    first_table_only: bool = False
    co_host: bool = False
    last_request: tuple[int, int] | None = field(default=None, name="last_errand")
    claims: int = 0
    former_key: bytes = b""
    attendance: Literal["expected", "overslept", "gone"] = "expected"
    said_goodbye: bool = False
    device: bytes = b""
    team: str = ""
    came_for: str = ""
    chosen_name: str = ""


class StoredScore(_Stored, frozen=True):
    person: int
    points: int = 0
    wins: int = 0
    games: int = 0
    rounds: tuple[int | None, ...] = ()
    met: tuple[tuple[int, int], ...] = ()
    """Each is a rival and a number of games."""
    place_before: int = 0


class StoredChatLine(_Stored, frozen=True):
    number: int
    name: str
    text: str = ""
    reaction: Literal["laugh", "gasp", "clap", "phew"] | None = None


class StoredDeputy(_Stored, frozen=True):
    key: bytes
    run: int
    name: str
    hosts: tuple[str, ...]
    port: int
    web_port: int
    epoch: int


class StoredTakeover(_Stored, frozen=True):
    epoch: int
    name: str
    dealt_again: bool
    games: int = 0


class StoredTiming(_Stored, frozen=True):
    elapsed: float = 0
    phase_began_at: float = 0
    sizes: tuple[int, ...] = ()
    measured: float = 0
    forecast: float = 0
    last_round: int = 0


class StoredEvening(_Stored, frozen=True):
    secret: bytes
    name: str
    settings: StoredSettings
    owner: bytes
    password: bytes | None
    games_planned: int | None
    broker: str
    phones: bool
    web_port: int
    restarts: int
    phase: Literal["open", "adjourned", "over", "handed-over", "replaced", "spare"]
    locked: bool
    paused: bool
    members: tuple[StoredMember, ...]
    last_id: int
    removed: tuple[bytes, ...]
    chat: tuple[StoredChatLine, ...]
    results: tuple[int, ...]
    """The games that have a part of their own."""
    absent: tuple[StoredMember, ...] = ()
    tables: Annotated[int, Meta(ge=1)] = 1
    """How many have a part of their own."""
    format: Literal["one-table", "free-play", "tournament"] = "one-table"
    rounds_planned: int = 0
    most_tables: int | None = None
    players_wanted: int | None = None
    round: int = 0
    scores: tuple[StoredScore, ...] = ()
    finalists: tuple[int, ...] = ()
    missed_the_final: tuple[int, ...] = ()
    podium: tuple[int, ...] = ()
    held: bool = False
    code_changes: int = 0
    epoch: int = 0
    last_epoch: int = 0
    deputy: StoredDeputy | None = None
    approved: bytes = b""
    takeover: StoredTakeover | None = None
    revision: int = 1
    minutes: int = 0
    final_games: int = 1
    timing: StoredTiming | None = None
    automatic: bool = False
    final_places: tuple[tuple[int, ...], ...] = ()
    teams: tuple[str, ...] = ()
    teams_wanted: int = 0
    barred: tuple[StoredMember, ...] = ()


class StoredShuffling(_Stored, frozen=True, tag="shuffling"):
    number: int
    people: tuple[int, ...]
    names: tuple[str, ...]
    rules: HouseRules
    secret: bytes
    pledges: tuple[bytes | None, ...]
    contributions: tuple[bytes | None, ...]
    revealing: bool


class StoredPlaying(_Stored, frozen=True, tag="playing"):
    number: int
    people: tuple[int, ...]
    record: Record


class StoredTable(_Stored, frozen=True):
    game: StoredShuffling | StoredPlaying | None = None
    guesses: tuple[tuple[int, int], ...] = ()
    """Each is a person and a seat."""
    hurried: bool = False


class StoredResult(_Stored, frozen=True):
    game: int
    people: tuple[int, ...]
    winner: str
    record: Record | None
    table: int = 1
    round: int = 0
    is_final: bool = False
