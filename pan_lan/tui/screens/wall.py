"""The wall: a stage, with the tables, the standings and the way in around it."""

from typing import Final

from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget

from pan_lan.presentation.ascii import terminal_is_ascii
from pan_lan.presentation.displays.game import GameDisplay
from pan_lan.presentation.displays.standings import PodiumDisplay
from pan_lan.presentation.displays.wall import Gathering, WallDisplay
from pan_lan.presentation.page import Page
from pan_lan.presentation.viewer import Presentation, Viewer
from pan_lan.tui.drawing import players, wall
from pan_lan.tui.drawing.blocks import Block, centre, width_of
from pan_lan.tui.drawing.felt import felt
from pan_lan.tui.drawing.posters import qr_code
from pan_lan.tui.drawing.ranks import narrowest_whole_row, team_rows
from pan_lan.tui.screens.page import PageScreen
from pan_lan.tui.widgets.feed import FeedPanel
from pan_lan.tui.widgets.picture import Picture

# From this size up, the tables and the standings each have a column to themselves.
ROOMY: Final = (160, 36)
# The list of players needs this much to show the longest names whole.
NARROWEST_STAGE: Final = 45


class WallScreen(PageScreen):
    def __init__(self, viewer: Viewer, presentation: Presentation) -> None:
        self._players = Picture("wall-players", "panel")
        self._felt = Picture("felt", centred=True)
        self._feed = FeedPanel()
        self._poster = Picture("wall-poster", "panel", centred=True)
        self._tables = Picture("wall-tables", "panel", centred=True)
        self._standings = Picture("wall-standings", "panel")
        self._qr = Picture("wall-qr", centred=True)
        self._footer = Picture("wall-footer")
        self._ranks = Vertical(self._standings, self._qr, id="wall-ranks")
        self._side = Horizontal(self._tables, self._ranks, id="wall-side")
        stage = Vertical(self._players, self._felt, self._feed, self._poster, id="wall-stage")
        body = Vertical(Horizontal(stage, self._side), self._footer)
        super().__init__(viewer, presentation, body)

    def draw(self, page: Page) -> None:
        super().draw(page)
        if isinstance(page.body, WallDisplay):
            self._draw_the_stage(page.body)
            self._draw_the_side(page.body)

    def rows_for_choices(self, page: Page) -> int:
        return 0

    @property
    def _is_roomy(self) -> bool:
        return self.size.width >= ROOMY[0] and self.size.height >= ROOMY[1]

    def _draw_the_stage(self, shown: WallDisplay) -> None:
        stage = shown.stage
        self._players.display = self._felt.display = isinstance(stage, GameDisplay)
        self._feed.display = isinstance(stage, GameDisplay) and self._is_roomy
        self._poster.display = not isinstance(stage, GameDisplay)
        if isinstance(stage, GameDisplay):
            rows = len(stage.players.rows) * (players.TALL_ROWS if self._is_roomy else 1)
            self._players.styles.height = rows + 2
            _name(self._players, stage.players.title)
            self._players.draw(lambda width, height: players.players(stage.players, width, height))
            self._felt.draw(lambda width, height: felt(stage.middle, width, height))
            self._feed.show(stage.feed)
        else:
            _name(self._poster, stage.title)
            self._poster.draw(lambda width, height: wall.stage(shown, width, height))
        way_in = [] if isinstance(stage, Gathering) else wall.invitation(shown, self.size.width)
        footer = [*team_rows(shown.teams, self.size.width), *way_in]
        self._footer.styles.height = len(footer)
        self._footer.draw(lambda width, height: footer)

    def _draw_the_side(self, shown: WallDisplay) -> None:
        is_filled = shown.is_final or isinstance(shown.stage, PodiumDisplay)
        qr = [] if is_filled else self._qr_code(shown)
        with_tables = bool(shown.tables) and not is_filled
        with_standings = (
            isinstance(shown.stage, GameDisplay) and bool(shown.standings) and not is_filled
        )
        self._tables.display, self._standings.display = with_tables, with_standings
        self._qr.display, self._ranks.display = bool(qr), with_standings or bool(qr)
        self._side.display = with_tables or self._ranks.display
        self._side.set_class(not self._is_roomy, "stacked")
        self._qr.styles.height = len(qr) if with_standings else "100%"
        if self._is_roomy:
            tables_width = (2 if len(shown.tables) <= 10 else 3) * (wall.CARD_WIDTH + 1) + 1
            self._tables.styles.width, self._tables.styles.height = tables_width, "100%"
            self._side.styles.width = with_tables * tables_width + self._ranks.display * 42
        else:
            rows = min(len(shown.tables) + 2, self.size.height // 3) if with_standings else "1fr"
            self._tables.styles.width, self._tables.styles.height = "100%", rows
            wanted = min(
                narrowest_whole_row(shown.standings) + 2, self.size.width - NARROWEST_STAGE
            )
            self._side.styles.width = width_of(qr) or max(30, self.size.width // 3, wanted)
        _name(self._tables, shown.tables_title)
        _name(self._standings, shown.standings_title)
        self._tables.draw(lambda w, h: wall.tables(shown.tables, w, h, shown.leaf))
        self._standings.draw(lambda w, h: wall.standings(shown.standings, w, h, shown.leaf))
        self._qr.draw(lambda width, height: centre(qr, width))

    def _qr_code(self, shown: WallDisplay) -> Block:
        if self.viewer.profile.preferences.ascii_only or terminal_is_ascii():
            return []
        qr = qr_code(shown.qr_code)
        fits_alone = isinstance(shown.stage, Gathering) and len(qr) + 4 <= self.size.height
        return qr if self._is_roomy or fits_alone else []


def _name(panel: Widget, title: str) -> None:
    if panel.border_title != title:
        panel.border_title = Content(title)
