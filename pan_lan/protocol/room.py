"""The public state of an evening."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr, replace

from pan_lan.engine.cards import FEWEST_SEATS, MOST_SEATS, Seat
from pan_lan.engine.house_rules import HouseRules
from pan_lan.engine.proof import Bytes32, Shares
from pan_lan.engine.record import Record
from pan_lan.protocol.deputies import Applicant, Deputy, Takeover
from pan_lan.protocol.features import Features
from pan_lan.protocol.limits import (
    CHAT_LINES,
    LONGEST_TURN,
    MOST_PEOPLE,
    MOST_STANDINGS,
    MOST_TEAMS,
    REMOVALS_KEPT,
)
from pan_lan.protocol.pace import Pace
from pan_lan.protocol.rounds import Rounds, TableSummary
from pan_lan.protocol.standings import Standing, TeamNumber
from pan_lan.protocol.text import LONGEST_CHAT, clean, clean_name

PersonId = int
Lineup = Annotated[tuple[PersonId, ...], Meta(max_length=MOST_SEATS)]
Reaction = Literal["laugh", "gasp", "clap", "phew"]
Prize = Literal["luckiest", "boldest", "thief", "mouse", "oracle"]


class Settings(Struct, frozen=True):
    seats: Annotated[int, Meta(ge=FEWEST_SEATS, le=MOST_SEATS)] = MOST_SEATS
    rules: HouseRules = HouseRules()
    pace: Pace = "normal"
    turn_seconds: Annotated[float, Meta(ge=0, le=LONGEST_TURN)] = 45


class Person(Struct, omit_defaults=True):
    id: PersonId
    name: str
    level: str = ""
    """The strategy of one of the host's own bots. Empty for a guest."""
    plays: bool = True
    away: bool = False
    games: int = 0
    wins: int = 0
    guess: Seat | None = None
    right_guesses: int = 0
    benched: bool = False
    """They let two clocks run out. A stand-in has their seat, and they are dealt no other."""
    muted: bool = False
    next_name: str = ""
    """What they will be called once their game ends."""
    key_tag: Annotated[bytes, Meta(max_length=8)] = b""
    dropped: bool = False
    """The host seats them in no round."""
    first_table_only: bool = False
    """Their client is too old to play at any table but the first."""
    co_host: bool = False
    claims: PersonId = 0
    """Whose seat they say is theirs, until a host answers."""
    on_a_laptop: bool = False
    """They run a pan-lan that could be the deputy."""
    team: TeamNumber = 0
    cannot_co_host: bool = False
    """A guest who is a bot, runs the first release, or has not been heard since a resume."""

    def __post_init__(self) -> None:
        # A table may be run by anyone, so text is cleaned as it is decoded, not only as it is sent.
        self.name, self.level = clean_name(self.name), clean_name(self.level)
        self.next_name = clean_name(self.next_name)


class ChatLine(Struct, omit_defaults=True):
    number: int
    name: str
    text: str = ""
    reaction: Reaction | None = None

    def __post_init__(self) -> None:
        self.name, self.text = clean_name(self.name), clean(self.text, LONGEST_CHAT)


class Shuffle(Struct, frozen=True, omit_defaults=True):
    """A game about to be dealt. Players pledge, then reveal once the pledges are listed."""

    game: int
    people: Lineup
    commitment: Bytes32
    pledges: Shares | None = None


class Result(Struct, omit_defaults=True):
    game: int
    people: Lineup
    winner: str
    record: Record | None = None
    """With the host's secret. It is left out once the next game is dealt."""
    table: int = 1
    round: int = 0
    """Of a tournament."""
    is_final: bool = False

    def __post_init__(self) -> None:
        self.winner = clean_name(self.winner)


class Award(Struct, frozen=True):
    prize: Prize
    person: PersonId


class Removed(Struct):
    """Someone who was removed, and so is no longer among the people."""

    id: PersonId
    name: str

    def __post_init__(self) -> None:
        self.name = clean_name(self.name)


class Room(Struct, frozen=True, omit_defaults=True):
    settings: Settings
    people: Annotated[tuple[Person, ...], Meta(max_length=MOST_PEOPLE)] = ()
    owner: PersonId | None = None
    lineup: Lineup = ()
    """Who would play if the next game were dealt now."""
    queue: tuple[PersonId, ...] = ()
    chat: Annotated[tuple[ChatLine, ...], Meta(max_length=CHAT_LINES)] = ()
    locked: bool = False
    paused: bool = False
    over: bool = False
    adjourned: bool = False
    """The host has stopped, and may resume. `over` is set too, for guests that cannot wait."""
    shuffle: Shuffle | None = None
    result: Result | None = None
    awards: tuple[Award, ...] = ()
    web_port: Annotated[int, Meta(ge=0, lt=2**16)] = 0
    """Of the phones' page, if that is at the address of the broker."""
    features: Features = ()
    """The host's."""
    rounds: Rounds | None = None
    """None at an evening of one table."""
    standings: Annotated[tuple[Standing, ...], Meta(max_length=MOST_STANDINGS)] = ()
    """Best first."""
    champion: PersonId | None = None
    games: Annotated[int, Meta(ge=0)] = 0
    """Finished so far, at all tables."""
    aside: Person | None = None
    """The owner, when they sit out and `people` is full without them."""
    headless: bool = False
    """Nobody is at the host's screen."""
    held: bool = False
    """A co-host keeps a headless host from dealing by itself."""
    players_wanted: int | None = None
    """The first round is dealt unasked once so many are there."""
    deputy: Deputy | None = None
    applicant: Applicant | None = None
    invited: PersonId = 0
    """Whom the host has asked to be the deputy."""
    takeover: Takeover | None = None
    last_deal: bool = False
    """The evening ends with the round, or the final, that is under way."""
    removed: Annotated[tuple[Removed, ...], Meta(max_length=MOST_PEOPLE)] = ()
    """Those whose seat at a table is still on show."""
    host_name: str = ""
    """Whose evening it is now called. A notice is heard only once, and the host may rename."""

    epoch: Annotated[int, Meta(ge=0)] = 0
    """Of the host that sends this."""
    revision: Annotated[int, Meta(ge=0)] = 0
    """It rises whenever the results change. It is 0 from a host that keeps no count."""
    automatic: bool = False
    """A host with a screen lets a tournament's rounds deal by themselves."""
    teams: Annotated[tuple[str, ...], Meta(max_length=MOST_TEAMS)] = ()
    teams_wanted: TeamNumber = 0
    """Each deal spreads those who have no team over so many."""
    barred: Annotated[tuple[Removed, ...], Meta(max_length=REMOVALS_KEPT)] = ()
    """Those whose removal can be undone."""
    outdated_deputy: str = ""
    """Who was last refused as the deputy, for lacking a feature that the evening needs."""

    def __post_init__(self) -> None:
        force_setattr(self, "host_name", clean_name(self.host_name))
        force_setattr(self, "outdated_deputy", clean_name(self.outdated_deputy))
        force_setattr(self, "teams", tuple(map(clean_name, self.teams)))

    @property
    def tables(self) -> tuple[TableSummary, ...]:
        """The summaries of the latest round's tables. An evening of one table sends none."""
        return self.rounds.tables if self.rounds else ()

    @property
    def dealt_rounds(self) -> Rounds | None:
        """The rounds, once the first has been dealt."""
        return self.rounds if self.rounds and self.rounds.phase != "lobby" else None

    @property
    def is_changing_hosts(self) -> bool:
        return self.deputy is not None and self.deputy.state in ("taking-over", "hosting")

    @property
    def is_unattended(self) -> bool:
        """Whether nobody who gives orders is here, so that any guest may end a pause or a hold."""
        in_charge = (person for person in self.people if person.co_host or person.id == self.owner)
        return "waits" in self.features and all(person.away for person in in_charge)

    @property
    def deals_itself(self) -> bool:
        """Whether the next game or round will be dealt with nobody asking."""
        if self.held or self.rounds is None:
            return self.headless and not self.held
        if self.rounds.round == 0:
            return self.players_wanted is not None
        return self.headless or self.automatic or self.rounds.arrangement.format == "free-play"

    def with_the_owner_aside(self) -> "Room":
        """As it may be broadcast: the first release drops a room that lists too many."""
        if len(self.people) <= MOST_PEOPLE:
            return self
        people = tuple(person for person in self.people if person.id != self.owner)
        awards = tuple(award for award in self.awards if award.person != self.owner)
        aside = self.person(self.owner)
        return replace(self, people=people, owner=None, awards=awards, aside=aside)

    def with_the_owner_listed(self) -> "Room":
        if self.aside is None:
            return self
        return replace(self, people=(self.aside, *self.people), owner=self.aside.id, aside=None)

    def person(self, wanted: PersonId | None) -> Person | None:
        return next((person for person in self.people if person.id == wanted), None)

    def team(self, number: int) -> str:
        return self.teams[number - 1] if 0 < number <= len(self.teams) else ""

    def table_of(self, person: PersonId | None) -> TableSummary | None:
        return next((summary for summary in self.tables if person in summary.people), None)

    def name(self, wanted: PersonId) -> str:
        """Of someone who is listed, who has left and is in the standings, or who was removed."""
        if person := self.person(wanted):
            return person.name
        unlisted = {row.person: row.name for row in self.standings}
        return (unlisted | {each.id: each.name for each in self.removed}).get(wanted, "?")

    def was_removed(self, person: PersonId) -> bool:
        return any(each.id == person for each in self.removed)

    def names(self, people: Iterable[PersonId]) -> str:
        return ", ".join(map(self.name, people))
