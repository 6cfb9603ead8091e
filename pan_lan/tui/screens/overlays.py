"""The standings and the invitation, over whichever screen is open."""

from textual.binding import Binding
from textual.containers import Center, Vertical
from textual.content import Content

from pan_lan.presentation.ascii import terminal_is_ascii
from pan_lan.presentation.displays.standings import StandingsBox
from pan_lan.presentation.page import InvitationBox, Page
from pan_lan.presentation.viewer import Presentation, Viewer
from pan_lan.tui.drawing.blocks import Block, centre, paragraph, toned, width_of
from pan_lan.tui.drawing.posters import FEWEST_STANDINGS_SHOWN, qr_code
from pan_lan.tui.drawing.ranks import rank_rows, team_rows
from pan_lan.tui.screens.dialogs import Dialog
from pan_lan.tui.widgets.picture import Picture
from pan_lan.tui.widgets.standings import Standings

# The frame, and the row that closes it.
_ROWS_AROUND = 3


class StandingsDialog(Dialog):
    BINDINGS = [Binding("enter,space", "pick", "Close", priority=True)]

    def __init__(self, viewer: Viewer, presentation: Presentation) -> None:
        self._standings, self._below = Standings(), Picture("below-the-standings")
        super().__init__(
            viewer, presentation, Vertical(Center(self._standings), self._below, id="page")
        )
        self.choices.keep_the_highlight()

    def draw(self, page: Page) -> None:
        if isinstance(shown := page.body, StandingsBox):
            width, ranks = self.inner_width, shown.standings
            below = team_rows(shown.teams, width)
            below += [row for note in shown.notes for row in paragraph(toned(note), width)]
            height = max(FEWEST_STANDINGS_SHOWN, self.size.height - _ROWS_AROUND - len(below))
            mine = next((number for number, rank in enumerate(ranks) if rank.is_me), None)
            self._standings.show(rank_rows(ranks, width - 2), mine, min(height, len(ranks)))
            _fill(self._below, below[: max(0, self.size.height - _ROWS_AROUND - height)])
        self.box.border_title = Content(page.asked.prompt)
        self.ask(page, 1)

    def focus_first(self) -> None:
        self.set_focus(self._standings if self._standings.can_focus else None)


class InvitationDialog(Dialog):
    def __init__(self, viewer: Viewer, presentation: Presentation) -> None:
        self._picture = Picture("invitation")
        super().__init__(viewer, presentation, self._picture)

    def draw(self, page: Page) -> None:
        if isinstance(shown := page.body, InvitationBox):
            width, qr = self.inner_width, qr_code(shown.qr_code)
            said = [row for each in shown.lines for row in paragraph(toned(each), width)]
            is_ascii = self.viewer.profile.preferences.ascii_only or terminal_is_ascii()
            fits = width_of(qr) <= width and len(qr + said) + _ROWS_AROUND <= self.size.height
            _fill(self._picture, [*centre(qr, width), *said] if fits and not is_ascii else said)
        self.box.border_title = Content(page.asked.prompt)
        self.ask(page, 1)


def _fill(picture: Picture, rows: Block) -> None:
    picture.styles.height = len(rows)
    picture.draw(lambda width, height: rows)
