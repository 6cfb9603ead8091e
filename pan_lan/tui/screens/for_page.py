"""Which screen draws which page."""

from typing import assert_never

from pan_lan.presentation.displays.review import ReviewDisplay
from pan_lan.presentation.displays.sheet import Sheet
from pan_lan.presentation.displays.standings import StandingsBox
from pan_lan.presentation.displays.wall import WallDisplay
from pan_lan.presentation.page import InvitationBox, MenuBox, ReadingBox, Tabletop, TextBox, Welcome
from pan_lan.presentation.viewer import Presentation, Viewer
from pan_lan.tui.screens.asking import Asking
from pan_lan.tui.screens.dialogs import MenuDialog, PromptDialog, ReadingDialog
from pan_lan.tui.screens.home import HomeScreen
from pan_lan.tui.screens.overlays import InvitationDialog, StandingsDialog
from pan_lan.tui.screens.review import ReviewScreen
from pan_lan.tui.screens.sheet import SheetScreen
from pan_lan.tui.screens.table import TableScreen
from pan_lan.tui.screens.wall import WallScreen


def screen_for(viewer: Viewer, presentation: Presentation) -> Asking:
    body = presentation.page().body
    if isinstance(body, Tabletop):
        return TableScreen(viewer, presentation)
    match body:
        case Welcome():
            return HomeScreen(viewer, presentation)
        case ReviewDisplay():
            return ReviewScreen(viewer, presentation)
        case Sheet():
            return SheetScreen(viewer, presentation)
        case WallDisplay():
            return WallScreen(viewer, presentation)
        case MenuBox():
            return MenuDialog(viewer, presentation)
        case TextBox():
            return PromptDialog(viewer, presentation, body)
        case ReadingBox():
            return ReadingDialog(viewer, presentation)
        case StandingsBox():
            return StandingsDialog(viewer, presentation)
        case InvitationBox():
            return InvitationDialog(viewer, presentation)
        case _:
            assert_never(body)
