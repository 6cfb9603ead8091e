"""The wall: the whole evening, for a room to read from afar."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from pan_lan.client.scene import Scene
from pan_lan.presentation.displays.game import GameDisplay, game_display
from pan_lan.presentation.displays.lobby import invitation_lines, plan
from pan_lan.presentation.displays.standings import PodiumDisplay, podium_display
from pan_lan.presentation.language import _
from pan_lan.presentation.text import Feed, Line, Tone
from pan_lan.presentation.words import hosts, rounds, scores, teams, terms
from pan_lan.presentation.words.scores import Rank
from pan_lan.presentation.words.teams import TeamScores
from pan_lan.protocol.room import PersonId, Room
from pan_lan.protocol.rounds import TableSummary

if TYPE_CHECKING:
    from pan_lan.session.invitation import Invitation


class Chair(NamedTuple):
    name: str
    state: Literal["in", "out", "won"]


class TableCard(NamedTuple):
    title: str
    state: Line
    chairs: tuple[Chair, ...]
    is_followed: bool


class Gathering(NamedTuple):
    """Before the first deal."""

    title: str
    names: tuple[str, ...]
    plan: tuple[Line, ...]


class Interval(NamedTuple):
    """Between games, when the standings take the stage."""

    title: str
    cheer: str


class WallDisplay(NamedTuple):
    stage: Gathering | GameDisplay | Interval | PodiumDisplay
    is_final: bool
    tables_title: str
    tables: tuple[TableCard, ...]
    standings_title: str
    standings: tuple[Rank, ...]
    invitation: tuple[Line, ...]
    qr_title: str
    qr_code: tuple[tuple[int, ...], ...]
    leaf: int
    """Rises now and then, so that a terminal shows long lists in turns. A browser keeps its own."""
    teams: TeamScores | None = None


def wall_display(
    scene: Scene, invitation: "Invitation | None", feed: Feed, leaf: int
) -> WallDisplay:
    room, stage = scene.room, _stage(scene, feed)
    followed = scene.table if isinstance(stage, GameDisplay) else None
    is_open = not (room.over or room.locked)
    return WallDisplay(
        stage,
        bool(room.rounds and room.rounds.is_final),
        _("Tables"),
        tuple(_card(summary, room, summary.number == followed) for summary in room.tables),
        _("Standings"),
        scores.ranks(room, None),
        _way_in(invitation, stage) if invitation and is_open else (),
        _("Scan to watch") if _seats_nobody_new(room) else _("Scan to play"),
        invitation.qr_code if invitation and is_open else (),
        leaf,
        teams.scores(room),
    )


def who_is_next(room: Room) -> str:
    if room.over:
        return ""
    if room.rounds:
        return rounds.what_is_next(room, room.rounds) if room.rounds.phase != "lobby" else ""
    if room.last_deal:
        return _("This is the last game.")
    return terms.labelled(_("Next game"), room.names(room.lineup)) if room.lineup else ""


def _seats_nobody_new(room: Room) -> bool:
    return room.last_deal or bool(
        room.rounds and (room.rounds.is_final or room.rounds.final_is_next)
    )


def _way_in(invitation: "Invitation", stage: object) -> tuple[Line, ...]:
    """The advice is for as long as guests gather. Later it shows only where there is space."""
    tone: Tone = "strong" if isinstance(stage, Gathering) else "muted"
    return *invitation_lines(invitation), Line(hosts.stay_on_the_wifi(), tone)


def _stage(scene: Scene, feed: Feed) -> Gathering | GameDisplay | Interval | PodiumDisplay:
    room, game = scene.room, scene.game
    if room.over:
        return podium_display(scene, feed)._replace(teams=None)
    if room.rounds.phase == "lobby" if room.rounds else game is None:
        # At several tables, someone who is away still has a seat.
        up_next = room.rounds.up_next if room.rounds else ()
        players = (p for p in room.people if p.plays and (p.id in up_next or not p.away))
        names = tuple(person.name for person in players)
        return Gathering(terms.players(len(names)), names, tuple(plan(scene)))
    if game and not game.is_over:
        return game_display(game, room, feed)
    if room.rounds and (room.rounds.phase == "break" or game is None):
        return Interval(_("Standings"), rounds.round_name(room.rounds))
    assert game
    return Interval(_("Standings"), _("{name} wins!").format(name=game.names[game.board.order[0]]))


def _card(summary: TableSummary, room: Room, is_followed: bool) -> TableCard:
    chairs = (
        *(Chair(_name(room, p), "won" if p == summary.winner else "in") for p in summary.living),
        *(Chair(_name(room, person), "out") for person in reversed(summary.out)),
    )
    tone: Tone = "good" if summary.state == "over" else "warning" if summary.slow else "normal"
    state = Line(rounds.state(summary, room), tone)
    return TableCard(rounds.table_name(summary.number), state, chairs, is_followed)


def _name(room: Room, person: PersonId) -> str:
    name = room.name(person)
    return _("{name} (removed)").format(name=name) if room.was_removed(person) else name
