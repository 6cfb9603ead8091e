"""All that a host must not forget. The journal stores exactly this."""

from msgspec import Struct, field

from pan_lan.engine.house_rules import HouseRules
from pan_lan.engine.record import Record
from pan_lan.protocol.room import ChatLine, Lineup, PersonId, Result, Settings


class Tally(Struct, omit_defaults=True):
    """What the awards are drawn from."""

    luck: float = 0
    nerve: float = 0
    thefts: int = 0
    upsets: int = 0


class Member(Struct, omit_defaults=True):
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
    guess: int | None = None
    right_guesses: int = 0
    tally: Tally = field(default_factory=Tally)


class Shuffling(Struct):
    """A game whose seed is still being gathered."""

    number: int
    people: Lineup
    names: tuple[str, ...]
    rules: HouseRules
    secret: bytes
    pledges: list[bytes | None]
    contributions: list[bytes | None]
    revealing: bool = False


class Sitting(Struct):
    """The latest game to be dealt."""

    number: int
    people: Lineup
    record: Record


class Evening(Struct, omit_defaults=True):
    secret: bytes
    name: str
    settings: Settings
    owner: bytes = b""
    """The key of the guest who may give orders."""
    password: bytes | None = None
    games_planned: int | None = None
    broker: str = "embedded"
    """As `--broker` names it, less any user name and password."""
    phones: bool = False
    web_port: int = 0
    restarts: int = 0
    members: list[Member] = []
    last_id: PersonId = 0
    removed: list[bytes] = []
    chat: list[ChatLine] = []
    locked: bool = False
    paused: bool = False
    over: bool = False
    shuffling: Shuffling | None = None
    sitting: Sitting | None = None
    result: Result | None = None

    @property
    def games_played(self) -> int:
        return self.result.game if self.result else 0

    @property
    def complete(self) -> bool:
        return self.games_planned is not None and self.games_played >= self.games_planned

    @property
    def seated(self) -> Lineup:
        """Who is in the game under way. It is empty between games."""
        game = self.shuffling or self.sitting
        return game.people if game and game.number > self.games_played else ()

    @property
    def guests(self) -> list[Member]:
        return [member for member in self.members if member.key]

    def member(self, wanted: PersonId) -> Member | None:
        return next((member for member in self.members if member.id == wanted), None)

    def guest(self, key: bytes) -> Member | None:
        return next((member for member in self.members if member.key == key), None)
