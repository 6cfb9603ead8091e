"""All that a host must not forget, as one frozen value. Only the controller replaces it."""

from functools import cached_property
from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from pan_lan.host.state.table import Table
from pan_lan.protocol.deputies import BrokerLocation, Takeover
from pan_lan.protocol.epochs import numbered, ordinal
from pan_lan.protocol.requests import RequestId
from pan_lan.protocol.room import ChatLine, Lineup, PersonId, Result, Settings
from pan_lan.protocol.rounds import Arrangement, Schedule

EveningPhase = Literal["open", "adjourned", "over", "handed-over", "replaced", "spare"]
"""Only a decision makes an evening over. Any other way out adjourns it, or gives it another host.

The phase "spare" marks the replica on a deputy's disk.
"""

Attendance = Literal["expected", "overslept", "gone"]
"""Only the expected are seated in a round. Any request of theirs makes a guest expected again.

Whoever overslept was away for all of their game in the latest round. A final still waits for them.
"""


class AwardTally(Struct, frozen=True):
    """What the awards are drawn from."""

    luck: float = 0
    nerve: float = 0
    thefts: int = 0
    upsets: int = 0


class Member(Struct, frozen=True):
    """A guest, who has a key, or one of the host's bots, which has a level."""

    id: PersonId
    name: str
    key: bytes = b""
    level: str = ""
    plays: bool = True
    turns: int = 0
    """Games that count against their place in the queue. A latecomer starts level."""
    last_game: int = 0
    games: int = 0
    wins: int = 0
    right_guesses: int = 0
    tally: AwardTally = AwardTally()
    ticket: int = 0
    """Rises with each guest who asks for a seat. It orders those who are otherwise level."""
    sits_out: bool = False
    """They chose not to play, which holds whatever they run next, until they choose again."""
    benched: bool = False
    muted: bool = False
    came_as: str = ""
    """The name in their latest hello. Another one there means that they typed a new one."""
    next_name: str = ""
    laptop: bytes = b""
    dropped: bool = False
    first_table_only: bool = False
    co_host: bool = False
    last_request: RequestId | None = None
    """Their latest reliable request. A repeat of it is answered, and does nothing."""
    claims: PersonId = 0
    former_key: bytes = b""
    """The key of the device that this seat last moved from."""
    attendance: Attendance = "expected"
    said_goodbye: bool = False
    """Someone who has gone without one may only be asleep, and is still owed the podium."""
    device: bytes = b""
    """Guests who have the same one pass a laptop or a phone between them."""
    team: str = ""
    came_for: str = ""
    """The team in their latest hello that named one."""
    chosen_name: str = ""
    """The `rename` of their latest hello. It counts once, so a name that the host gives stands."""

    @property
    def wants_a_seat(self) -> bool:
        return self.plays and not (self.benched or self.dropped)


class Score(Struct, frozen=True):
    """One person's games so far. The first round starts it afresh, and the final adds nothing."""

    person: PersonId
    points: int = 0
    wins: int = 0
    games: int = 0
    rounds: tuple[int | None, ...] = ()
    """The points of a tournament's rounds, up to the last that they played."""
    met: tuple[tuple[PersonId, int], ...] = ()
    """Each rival of their rounds, and how often."""
    place_before: int = 0
    """When the latest round was dealt. 0 if they had not yet played."""


class Timing(Struct, frozen=True):
    """How far an evening that runs by the clock has got. Times are seconds from its first deal."""

    elapsed: float = 0
    phase_began_at: float = 0
    """The latest deal or break. A pause moves it on, and so lengthens no round."""
    sizes: tuple[int, ...] = ()
    """Of the latest round's tables."""
    measured: float = 0
    forecast: float = 0
    """What the finished rounds took in all, and what they were forecast to take."""
    last_round: int = 0
    """Once it has been ordered or announced, it stands whatever time is left."""


class Appointment(Struct, frozen=True):
    """The deputy, or the host that has replaced this one."""

    key: bytes
    run: int
    name: str
    place: BrokerLocation
    epoch: int
    """The epoch in which it will host."""


# These cached properties do not depend on the tables, so a move need not compute them again.
_KEPT_THROUGH_A_MOVE: Final = ("without_tables", "guests", "_by_id", "_by_key")


class Evening(Struct, frozen=True, dict=True):
    secret: bytes
    name: str
    settings: Settings
    owner: bytes = b""
    """The key of the guest at the host's own screen."""
    password: bytes | None = None
    games_planned: int | None = None
    broker: str = "embedded"
    """As `--broker` names it, less any user name and password."""
    phones: bool = False
    web_port: int = 0
    restarts: int = 0
    phase: EveningPhase = "open"
    locked: bool = False
    paused: bool = False
    held: bool = False
    code_changes: int = 0
    members: tuple[Member, ...] = ()
    absent: tuple[Member, ...] = ()
    """Guests who are no longer listed in the room, and get their place back if they return."""
    last_id: PersonId = 0
    removed: tuple[bytes, ...] = ()
    """Keys, and fingerprints that identify the same people under other keys."""
    chat: tuple[ChatLine, ...] = ()
    results: tuple[Result, ...] = ()
    """The finished games that are still kept, as they ended. Each table's latest always is."""
    tables: tuple[Table, ...] = (Table(),)
    """Those of the latest round, from table 1."""
    arrangement: Arrangement = Arrangement()
    players_wanted: int | None = None
    """The first round is dealt unasked once so many are there."""
    round: int = 0
    scores: tuple[Score, ...] = ()
    finalists: Lineup = ()
    """Once the final is dealt, in the order of the standings."""
    missed_the_final: Lineup = ()
    """They had earned a seat in it, and were away when it was dealt."""
    podium: Lineup = ()
    """Once the final is won: its players, from the winner down."""
    epoch: int = 0
    last_epoch: int = 0
    """The highest that has been set aside for anyone."""
    deputy: Appointment | None = None
    approved: bytes = b""
    """The key that may become the deputy with no code."""
    takeover: Takeover | None = None
    revision: int = 1
    """Of the results, so that the newer of two copies can be told."""
    schedule: Schedule = Schedule()
    timing: Timing = Timing()
    automatic: bool = False
    """A host with a screen lets the rounds deal by themselves."""
    final_places: tuple[Lineup, ...] = ()
    """For each finished game of the final, its players from the winner down."""
    teams: tuple[str, ...] = ()
    teams_wanted: int = 0
    """Each deal spreads those who have no team over so many."""
    barred: tuple[Member, ...] = ()
    """The guests who were most lately removed, as they were, so that it can be undone."""

    @property
    def has_another_host(self) -> bool:
        return self.phase in ("handed-over", "replaced")

    @property
    def in_rounds(self) -> bool:
        return self.arrangement.format != "one-table"

    @property
    def seats_the_away(self) -> bool:
        """One table has a queue of those who are here, and a script at instant pace never waits."""
        return self.in_rounds and self.settings.pace != "instant"

    @property
    def has_no_round_left(self) -> bool:
        return self.arrangement.format == "tournament" and self.round >= self.arrangement.rounds

    @property
    def final_is_next(self) -> bool:
        return self.has_no_round_left and self.schedule.final_games > 0 and not self.finalists

    @property
    def is_between_final_games(self) -> bool:
        return bool(self.finalists) and not (self.seated or self.podium)

    @property
    def ends_with_this_round(self) -> bool:
        """A tournament that has no final does."""
        return self.has_no_round_left and not self.schedule.final_games

    @property
    def games_begun(self) -> int:
        """Games are counted as they begin, at whichever table. One dealt again counts once."""
        return max(map(ordinal, [t.game for t in self.tables] + [r.game for r in self.results]))

    @property
    def next_game(self) -> int:
        return numbered(self.epoch, self.games_begun + 1)

    @property
    def games_under_way(self) -> int:
        return sum(bool(table.game) for table in self.tables)

    @property
    def games_played(self) -> int:
        return self.games_begun - self.games_under_way

    @property
    def games_left(self) -> int | None:
        """A tournament ends with its final, however many games that takes."""
        if self.games_planned is None or self.arrangement.format == "tournament":
            return None
        return self.games_planned - self.games_played

    @property
    def is_at_its_last_deal(self) -> bool:
        left = self.games_left
        has_no_game_left = left is not None and left <= self.games_under_way
        return bool(self.finalists) or self.ends_with_this_round or has_no_game_left

    @property
    def complete(self) -> bool:
        if self.ends_with_this_round:
            return not self.seated
        return bool(self.podium) or (self.games_left is not None and self.games_left <= 0)

    @cached_property
    def seated(self) -> frozenset[PersonId]:
        """Who is in a game under way."""
        return frozenset(person for table in self.tables for person in table.seated)

    @cached_property
    def without_tables(self) -> "Evening":
        """It stays the same object through a move, so comparing it then costs nothing."""
        return replace(self, tables=())

    @cached_property
    def guests(self) -> tuple[Member, ...]:
        return tuple(member for member in self.members if member.key)

    @cached_property
    def _by_id(self) -> dict[PersonId, Member]:
        return {member.id: member for member in self.members}

    @cached_property
    def _by_key(self) -> dict[bytes, Member]:
        return {guest.key: guest for guest in self.guests}

    def member(self, wanted: PersonId) -> Member | None:
        return self._by_id.get(wanted)

    def gives_orders(self, member: Member) -> bool:
        return member.co_host or (bool(member.key) and member.key == self.owner)

    def team_number(self, member: Member) -> int:
        return self.teams.index(member.team) + 1 if member.team in self.teams else 0

    def result_at(self, table: int) -> Result | None:
        return next((result for result in reversed(self.results) if result.table == table), None)

    def guest(self, key: bytes) -> Member | None:
        return self._by_key.get(key)

    def absentee(self, key: bytes) -> Member | None:
        return next((member for member in self.absent if member.key == key), None)

    def with_member(self, changed: Member) -> "Evening":
        if changed == self.member(changed.id):
            return self
        members = (changed if member.id == changed.id else member for member in self.members)
        return replace(self, members=tuple(members))

    def with_table(self, number: int, table: Table) -> "Evening":
        if table is self.tables[number - 1]:
            return self
        changed = replace(self, tables=(*self.tables[: number - 1], table, *self.tables[number:]))
        cache = self.__dict__
        changed.__dict__.update({key: cache[key] for key in _KEPT_THROUGH_A_MOVE if key in cache})
        return changed

    def resumed(self) -> "Evening":
        """As a new run of the host takes it up."""
        return replace(self, restarts=self.restarts + 1, phase="over" if self.complete else "open")
