"""Everything that a screen needs to draw one moment, and nothing that is still to be told."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from msgspec import Struct

from pan_lan.client.verdict import Checked, OwnGame
from pan_lan.engine.board import Board
from pan_lan.engine.cards import Seat, Seats
from pan_lan.engine.events import Drew, Event, TrickShown
from pan_lan.engine.moves import Move
from pan_lan.engine.record import Auto
from pan_lan.engine.view import View
from pan_lan.protocol.features import Feature
from pan_lan.protocol.news import Reason, Refusal
from pan_lan.protocol.pace import Beat
from pan_lan.protocol.room import Lineup, Person, PersonId, Room
from pan_lan.protocol.rounds import TableSummary

LOG_LINES: Final = 60


def shown_on(event: Event, before: Board, after: Board) -> Board:
    """A card is turned on the board as it stood, so that nothing around it has moved yet."""
    return before if isinstance(event, Drew | TrickShown) else after


class Told(NamedTuple):
    """An event that the player has been shown."""

    step: int
    event: Event
    board: Board
    """As the move left it."""
    auto: Auto | None = None


class ReceivedCodes(NamedTuple):
    seq: int
    """It makes a second answer differ from the first, so that the same code is shown again."""
    is_for_a_seat: bool
    code: str
    deputy_code: str


class GameScene(Struct, frozen=True):
    number: int
    names: tuple[str, ...]
    board: Board
    people: Lineup = ()
    seat: Seat | None = None
    view: View | None = None
    asked: bool = False
    """Whether a move from this player would count now."""
    beat: Beat | None = None
    log: tuple[Told, ...] = ()
    stood_in: Seats = ()
    is_over: bool = False
    """Whether its last beat has been shown, and its result has come."""
    shared_seats: Seats = ()
    """On a shared device no seat is "you", so `seat` is None and these are its people's."""

    @property
    def own_seats(self) -> Seats:
        return self.shared_seats if self.seat is None else (self.seat,)

    @property
    def is_still_in(self) -> bool:
        """Whether someone at this screen has a seat, and is not out."""
        return any(seat in self.board.living for seat in self.own_seats)

    @property
    def shows_a_pan(self) -> bool:
        event = self.beat.event if self.beat and self.beat.told else None
        return isinstance(event, Drew) and event.drew == "pan"


class Scene(Struct, frozen=True):
    room: Room
    host_name: str = ""
    me: PersonId | None = None
    game: GameScene | None = None
    online: bool = True
    checked: Checked | None = None
    refusal: Refusal | None = None
    turned_away: Reason | None = None
    adjourned: bool = False
    """The host has stopped for now. It stays true while offline, until the evening is resumed."""
    dropped_shuffles: int = 0
    """How often tonight the host was seen to collect contributions and give the game up."""
    host_misbehaves: bool = False
    """Whether the host has signed nonsense, which was dropped."""
    benched: bool = False
    """Whether a stand-in plays for this player, who sits out until they press a key."""
    played_for_me: tuple[Move, ...] = ()
    """The moves that a clock or a stand-in has made for this player since their own last one."""
    missed: tuple[Checked, ...] = ()
    """This player's latest games whose end this client did not see."""
    table: int = 1
    """The one that `game` is played at. The room's shuffle, result and guesses are that table's."""
    played: tuple[OwnGame, ...] = ()
    """This player's latest games, whichever table is in sight."""
    codes: ReceivedCodes | None = None
    ends_at: float | None = None
    """When an evening that runs by the clock is expected to end, in the client's own time."""
    sharers: tuple["Scene", ...] = ()
    """On a shared device, the scene of each person there, with their hand covered.

    What is asked of this scene is then true if it is true of any of them.
    """

    @property
    def own_ids(self) -> tuple[PersonId | None, ...]:
        return tuple(sharer.me for sharer in self.sharers) or (self.me,)

    def host_supports(self, feature: Feature) -> bool:
        return feature in self.room.features

    @property
    def myself(self) -> Person | None:
        return self.room.person(self.me)

    @property
    def my_name(self) -> str:
        return self.myself.name if self.myself else ""

    @property
    def my_table(self) -> TableSummary | None:
        return self.room.table_of(self.me)

    @property
    def own_table(self) -> TableSummary | None:
        """Of anyone at this screen. Those who share a device sit at the same one."""
        return next(filter(None, map(self.room.table_of, self.own_ids)), None)

    @property
    def is_in_a_game(self) -> bool:
        """Whether they are still in a round's game, whose table may not be in sight yet."""
        if self.sharers:
            return any(sharer.is_in_a_game for sharer in self.sharers)
        game, mine = self.game, self.my_table
        if self.room.over:
            return False
        if mine and game and game.number == mine.game:
            return game.seat in game.board.living and not game.is_over
        return bool(mine and mine.state != "over" and self.me in mine.living)

    @property
    def is_owner(self) -> bool:
        return self.room.owner is not None and self.room.owner in self.own_ids

    @property
    def gives_orders(self) -> bool:
        return self.is_owner or any(person.co_host for person in self._own_people)

    @property
    def wants_a_seat(self) -> bool:
        return any(person.plays for person in self._own_people)

    @property
    def _own_people(self) -> Iterator[Person]:
        return filter(None, map(self.room.person, self.own_ids))

    @property
    def waits_for_a_seat(self) -> bool:
        """Whoever is next to sit is in the lineup and not the queue, though they wait as well."""
        game, shuffle = self.game, self.room.shuffle
        if self.room.rounds:
            return self.wants_a_seat and not self.benched and self.my_table is None
        if under_way := shuffle or (game if game and not game.is_over else None):
            return self.wants_a_seat and not self.benched and self.me not in under_way.people
        return self.me in self.room.queue

    @property
    def has_no_seat(self) -> bool:
        """Whether they wait for one, or watch by choice while others play."""
        if self.wants_a_seat or self.myself is None:
            return self.waits_for_a_seat
        game = self.game
        return bool(game and not game.is_over and game.seat is None and self.my_table is None)

    @property
    def place_in_queue(self) -> int:
        """It counts only those who wait. `room.queue` has players too, and lacks who sits next."""
        game, room = self.game, self.room
        under_way = room.shuffle or (game if game and not game.is_over else None)
        playing = under_way.people if under_way else room.lineup
        waiting = [person for person in (*room.lineup, *room.queue) if person not in playing]
        return waiting.index(self.me) + 1 if self.me is not None and self.me in waiting else 0

    @property
    def can_be_heard(self) -> bool:
        """Whether the host would act on something that is sent once, such as a line of chat."""
        is_stopped = self.adjourned or self.room.over or self.room.is_changing_hosts
        return self.online and not (is_stopped or self.turned_away)

    @property
    def may_guess(self) -> bool:
        if self.sharers:
            return any(sharer.may_guess for sharer in self.sharers)
        game, myself = self.game, self.myself
        is_running = self.can_be_heard and not self.room.paused
        if game is None or myself is None or not is_running or game.board.stage == "over":
            return False
        # A Pan shows on the board as it stood, with its victim still there to be guessed.
        return myself.guess is None and not game.shows_a_pan and game.seat not in game.board.living
