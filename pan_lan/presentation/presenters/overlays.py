"""What opens over a table's page to show the evening, to save it, or to name something in it."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Never, assert_never

from msgspec.structs import replace

from pan_lan.client.scene import Scene
from pan_lan.presentation.choices import AskForAName, EveningChoice, Navigate, Show
from pan_lan.presentation.displays.lobby import invitation_lines
from pan_lan.presentation.displays.standings import StandingsBox, standings_box
from pan_lan.presentation.language import _
from pan_lan.presentation.page import InvitationBox, TextBox
from pan_lan.presentation.presenters.dialogs import Prompt
from pan_lan.presentation.presenters.presenter import Presenter
from pan_lan.presentation.presenters.saving import offer_to_save
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.presentation.report import Report
from pan_lan.presentation.text import Line
from pan_lan.presentation.viewer import Viewer
from pan_lan.presentation.words import hosts, scores, teams
from pan_lan.protocol.text import LONGEST_NAME, lookalike
from pan_lan.session.results_file import results_of

if TYPE_CHECKING:
    from pan_lan.session.guest.visit import Visit


def open_overlay(
    viewer: Viewer, visit: "Visit", scene: Callable[[], Scene], choice: EveningChoice
) -> None:
    """`visit` is of whoever chose, and `scene` gives what everyone at the screen may read."""
    match choice:
        case Show.STANDINGS:
            viewer.open(StandingsPresenter(viewer, visit, scene))
        case Show.INVITATION:
            viewer.open(InvitationPresenter(viewer, visit, scene))
        case Show.WAYS_TO_SAVE:
            if results := results_of("", visit.scene.host_name, visit.scene.room):
                offer_to_save(viewer, Report([results]))
        case AskForAName(prompt, suggestion, request):

            def send(typed: str) -> None:
                # To the host, no name means that a team is to be left or broken up.
                if lookalike(typed):
                    visit.send(replace(request, name=typed))

            viewer.open(Prompt(viewer, prompt, TextBox(suggestion, LONGEST_NAME), send))
        case _:
            assert_never(choice)


class _Overlay(Presenter[Never]):
    def __init__(self, viewer: Viewer, visit: "Visit", scene: Callable[[], Scene]) -> None:
        super().__init__(viewer)
        self._scene = scene
        self._visit = visit

    def _carry_out(self, choice: Never) -> None:
        assert_never(choice)


class StandingsPresenter(_Overlay):
    def _body(self) -> StandingsBox:
        return standings_box(self._scene())

    def _question(self) -> Question[Never]:
        return Question(_("Standings"), [Option(_("Close"), Navigate.CLOSE, key="i")])

    def _new_lines(self) -> Iterator[str]:
        box = self._body()
        yield from (scores.read_out(rank, marks_me=True) for rank in box.standings)
        yield from (teams.read_out(box.teams), *(note.text for note in box.notes))
        self.close()


class InvitationPresenter(_Overlay):
    def _body(self) -> InvitationBox:
        invitation = self._visit.invitation()
        lines = [*invitation_lines(invitation, with_the_wall=True)]
        lines.append(Line(hosts.stay_on_the_wifi(), "muted"))
        if self._visit.scene.room.locked:
            lines.insert(0, Line(_("The table is locked, so unlock it first."), "warning"))
        return InvitationBox(tuple(lines), invitation.qr_code if invitation else ())

    def _question(self) -> Question[Never]:
        return Question(_("Invite people"), [Option(_("Close"), Navigate.CLOSE)])

    def _new_lines(self) -> Iterator[str]:
        yield from (line.text for line in self._body().lines)
        self.close()
