"""A game as it lies on the table."""

from typing import Literal, NamedTuple

from pan_lan.client.scene import GameScene
from pan_lan.engine.cards import Seat, Seats
from pan_lan.engine.events import Ranked, TrickShown
from pan_lan.presentation.displays.cards import Face, face
from pan_lan.presentation.displays.middle import Middle, middle
from pan_lan.presentation.language import _
from pan_lan.presentation.text import Feed, FeedLine, Line
from pan_lan.presentation.words import narration, terms
from pan_lan.protocol.room import Person, Room


class Player(NamedTuple):
    name: str
    is_me: bool
    state: Literal["up", "laid", "waiting", "out"]
    tag: str
    pile: tuple[Face, ...]
    summary: str
    """The size of the pile in words, or that the player is out."""


class Players(NamedTuple):
    title: str
    rows: tuple[Player, ...]
    """In turn order."""
    longest_tag: str
    """Of those that may yet appear, so that a column need not change its width."""


class GameDisplay(NamedTuple):
    players: Players
    middle: Middle
    feed: Feed

    @property
    def has_me(self) -> bool:
        return any(player.is_me for player in self.players.rows)


def game_display(
    game: GameScene, room: Room | None = None, feed: Feed | None = None
) -> GameDisplay:
    """Without a feed, the game's own log is one."""
    board = game.board
    seats = [*board.order, *reversed(board.eliminated)] if board.order else board.seats
    rows = tuple(_player(game, room, seat) for seat in seats)
    tags = _("you"), _("away"), _("bot plays"), _("removed"), *(row.tag for row in rows)
    players = Players(_("Players"), rows, max(tags, key=len))
    log = (FeedLine(narration.tell(told, game.names)) for told in game.log)
    return GameDisplay(players, middle(game), feed or Feed(_("Table talk"), tuple(log)))


def commentary(game: GameScene) -> Line:
    """The one line that says what is happening."""
    beat = game.beat
    if beat is None:
        return Line(narration.waiting_for(game))
    if not beat.told:
        return Line(narration.suspense(beat.event, game.names), "strong")
    return Line(narration.outcome(beat.event, game.names), "bad" if game.shows_a_pan else "good")


def _player(game: GameScene, room: Room | None, seat: Seat) -> Player:
    board, is_up = game.board, seat in _in_the_spotlight(game)
    pile = tuple(map(face, board.piles[seat]))
    player = Player(
        game.names[seat],
        seat in game.own_seats,
        "up" if is_up else "laid" if board.stage == "trick" else "waiting",
        _tag(game, room, seat),
        pile,
        terms.cards(len(pile)),
    )
    is_out = seat in board.eliminated or (is_up and game.shows_a_pan)
    return player._replace(state="out", summary=_("out")) if is_out else player


def _in_the_spotlight(game: GameScene) -> Seats:
    if game.beat is None:
        return game.board.to_move
    return () if isinstance(game.beat.event, TrickShown | Ranked) else (game.beat.event.seat,)


def _tag(game: GameScene, room: Room | None, seat: Seat) -> str:
    person = room.person(game.people[seat]) if room else None
    score = _score(room, person) if room and person else ""
    if seat == game.seat:
        return f"{_('you')} {score}".strip()
    if seat in game.shared_seats and seat not in game.stood_in:
        return f"{_('here')} {score}".strip()
    if room and room.was_removed(game.people[seat]):
        return _("removed")
    if seat in game.stood_in:
        return _("bot plays")
    if person and person.away:
        return _("away")
    return f"{_('bot') if person and person.level else ''} {score}".strip()


def _score(room: Room, person: Person) -> str:
    """Their wins, or in a final of several games the points that will decide it."""
    if in_the_final := next((row.final for row in room.standings if row.person == person.id), ()):
        return _("{count} pts").format(count=sum(in_the_final))
    return f"★{person.wins}" if person.wins else ""
