"""What a table's page does about codes, a deputy, and a change of host."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pan_lan.client.scene import Scene
from pan_lan.presentation.choices import DeputyChoice, TableChoice
from pan_lan.presentation.language import _
from pan_lan.presentation.page import Notice, TextBox
from pan_lan.presentation.presenters.dialogs import Menu, Prompt
from pan_lan.presentation.questions import co_hosts, deputy
from pan_lan.presentation.questions.question import Question
from pan_lan.presentation.viewer import Viewer
from pan_lan.presentation.words import hosts
from pan_lan.protocol.codes import LONGEST_TYPED
from pan_lan.protocol.requests import ShowCodes

if TYPE_CHECKING:
    from pan_lan.session.guest.deputy_status import DeputyStatus
    from pan_lan.session.guest.device import Device
    from pan_lan.session.guest.visit import Visit


class HostsDialogs:
    def __init__(
        self, viewer: Viewer, device: "Device", carry_out: Callable[[TableChoice], None]
    ) -> None:
        self._viewer = viewer
        self._device = device
        self._pass_on = carry_out
        self._wants_the_deputy_code = False
        if news := hosts.on_arrival(self._visit.scene.room):
            viewer.notify(Notice(news, "warning"))

    @property
    def _visit(self) -> "Visit":
        return self._device.first

    @property
    def deputy_status(self) -> "DeputyStatus | None":
        return self._visit.deputy.deputy_status if self._visit.deputy else None

    def offer(self) -> Question[TableChoice] | None:
        """The offer to take over. It is not made while this screen still hears the host."""
        deputy_status, scene = self.deputy_status, self._visit.scene
        is_time = (
            deputy_status
            and deputy_status.state == "host-silent"
            and not (scene.online or scene.room.over)
        )
        return deputy.offer_to_take_over(deputy_status) if deputy_status and is_time else None

    def ask_for_a_code(self, visit: "Visit") -> None:
        self._prompt(_("The host code, or the code of your seat"), visit.give_code)

    def carry_out(self, choice: DeputyChoice) -> None:
        laptop = self._visit.deputy
        match choice:
            case DeputyChoice.SHOW_THE_CODE:
                self._wants_the_deputy_code = True
                self._visit.send(ShowCodes())
            case DeputyChoice.STAND_BY if laptop:
                laptop.stand_by()
                if self._visit.scene.me != self._visit.scene.room.invited:
                    self._viewer.notify(Notice(hosts.awaiting_approval(self._visit.key), "lasting"))
            case DeputyChoice.TYPE_THE_CODE if laptop:
                self._prompt(_("The deputy code"), laptop.stand_by)
            case DeputyChoice.STAND_DOWN if laptop:
                laptop.stand_down()
            case DeputyChoice.TAKE_OVER if laptop:
                laptop.take_over()
            case _:
                pass

    def catch_up(self, before: Scene, scene: Scene) -> None:
        if (codes := scene.codes) and codes != before.codes:
            shown = partial(co_hosts.shown, codes, scene.room)
            if self._wants_the_deputy_code and (invitation := self._visit.invitation()):
                shown = partial(deputy.code_shown, codes.deputy_code, invitation.address)
            self._wants_the_deputy_code = False
            self._open(shown)
        if before.is_owner and not scene.is_owner and scene.room.takeover != before.room.takeover:
            self._open(partial(deputy.no_longer_the_host, scene.room))

    def _open(self, question: Callable[[], Question[TableChoice]]) -> None:
        self._viewer.guard.arm()
        self._viewer.open(Menu(self._viewer, question, self._pass_on))

    def _prompt(self, prompt: str, take: Callable[[str], None]) -> None:
        self._viewer.open(Prompt(self._viewer, prompt, TextBox("", LONGEST_TYPED), take))
