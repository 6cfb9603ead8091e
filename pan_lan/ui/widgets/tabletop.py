"""A game as it lies on the table: players, the feed of what happened, and the felt."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content
from textual.timer import Timer

from pan_lan.client.scene import GameScene
from pan_lan.engine.events import Drew
from pan_lan.protocol.room import Room
from pan_lan.ui.drawing import players
from pan_lan.ui.drawing.blocks import Block, hanging, line, width_of
from pan_lan.ui.drawing.felt import felt
from pan_lan.ui.language import _
from pan_lan.ui.widgets.asking import NARROW, WIDE
from pan_lan.ui.widgets.picture import Drawing, Picture
from pan_lan.ui.words import narration

_NARROWEST_FEED = 22
# What a big screen keeps for the title, large cards on the felt, the caption and the bottom line.
_ROWS_AROUND = 16


class Tabletop(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self._players = Picture("players", "panel")
        self._poster = Picture("poster", "panel", centred=True)
        self._feed = Picture("feed", "panel")
        self._qr = Picture("qr", centred=True)
        self._top = Container(self._players, self._poster, self._feed, self._qr, id="top")
        self._felt = Picture("felt", centred=True)
        self._game: GameScene | None = None
        self._shimmer = 0
        self._shimmering: Timer | None = None

    def compose(self) -> ComposeResult:
        yield self._top
        yield self._felt

    @property
    def has_feed(self) -> bool:
        return self._feed.display

    def show_game(self, game: GameScene, room: Room | None = None, motion: bool = False) -> None:
        if self.screen.size.width < NARROW:
            self._stack(len(game.names))
        else:
            self._set_side_by_side(game)
        _entitle(self._players, _("Players"))
        self._players.draw(lambda width, height: players.players(game, room, width, height))
        self._game = game
        self._draw_felt()
        self._animate_suspense(motion)

    def show_poster(self, title: str, poster: Drawing, qr: Block | None = None) -> None:
        (width, height), qr = self.screen.size, qr or []
        with_qr = bool(qr) and width >= 76 and height >= len(qr) + 9
        with_feed = height >= 36 if width < NARROW else not with_qr or width >= 120
        self._show_only(self._poster, *[self._feed] * with_feed, *[self._qr] * with_qr)
        self._top.styles.height = "1fr"
        self._qr.styles.width = width_of(qr)
        _entitle(self._poster, title)
        self._poster.draw(poster)
        self._qr.draw(lambda width, height: qr)
        self._game = None
        self._animate_suspense(False)

    def show_feed(self, lines: Sequence[Content]) -> None:
        def draw(width: int, height: int) -> Block:
            rows: Block = []
            for text in reversed(lines):
                wrapped = hanging(text, width)
                if rows and len(rows) + len(wrapped) > height:
                    break
                rows = wrapped + rows
            return rows[:height]

        _entitle(self._feed, _("Table talk"))
        self._feed.draw(draw)

    def _stack(self, seats: int) -> None:
        width, height = self.screen.size
        feed_rows = min(6, height - seats - (30 if height >= 42 else 27))
        with_feed = feed_rows >= 3
        self._show_only(self._players, self._felt, *[self._feed] * with_feed)
        self._players.styles.width, self._players.styles.height = width, seats + 2
        self._top.styles.height = seats + 2 + feed_rows * with_feed

    def _set_side_by_side(self, game: GameScene) -> None:
        (width, height), seats = self.screen.size, len(game.names)
        least = players.natural_width(game) + 2
        with_feed = width - least >= _NARROWEST_FEED
        self._show_only(self._players, self._felt, *[self._feed] * with_feed)
        rows = max(seats + 2, min(max(7, height // 4), height - 17))
        share = width // 2
        roomy, hand_rows = players.ROOMY_ROWS * seats + 2, 5 if game.seat is None else 12
        if width >= WIDE and roomy + _ROWS_AROUND + hand_rows <= height:
            rows, share = max(rows, roomy), 2 * width // 3
        self._players.styles.width = max(least, share) if with_feed else width
        self._players.styles.height = self._top.styles.height = rows

    def _show_only(self, *shown: Picture) -> None:
        for picture in (self._players, self._poster, self._feed, self._qr, self._felt):
            picture.display = picture in shown

    def _draw_felt(self) -> None:
        if game := self._game:
            self._felt.draw(lambda width, height: felt(game, width, height, self._shimmer))

    def _animate_suspense(self, motion: bool) -> None:
        beat = self._game.beat if self._game else None
        wanted = motion and beat and isinstance(beat.event, Drew) and not beat.told
        if wanted and not self._shimmering:
            self._shimmering = self.set_interval(0.13, self._shift)
        elif self._shimmering and not wanted:
            self._shimmering.stop()
            self._shimmering, self._shimmer = None, 0

    def _shift(self) -> None:
        self._shimmer += 1
        self._draw_felt()


def commentary(game: GameScene) -> Content:
    """The one line that says what is happening."""
    beat = game.beat
    if beat is None:
        return line(narration.waiting_for(game))
    if not beat.told:
        return line(narration.suspense(beat.event, game.names), "bold")
    style = "bold $text-error" if game.shows_a_pan else "bold $text-success"
    return line(narration.outcome(beat.event, game.names), style)


def _entitle(picture: Picture, title: str) -> None:
    if picture.border_title != title:
        picture.border_title = Content(title)
