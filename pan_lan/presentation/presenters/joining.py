"""A guest on their way in: from the home page, from `join` and `watch`, or on a phone."""

from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING, Final

from pan_lan.presentation.choices import Answer
from pan_lan.presentation.language import _, explain
from pan_lan.presentation.page import TextBox
from pan_lan.presentation.presenters.join_flow import Inside, JoinFlow
from pan_lan.presentation.presenters.table import TablePresenter
from pan_lan.presentation.questions.home import nearby_option
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.presentation.text import Line
from pan_lan.presentation.viewer import Viewer
from pan_lan.presentation.words.joining import several_nearby, still_trying, trying
from pan_lan.protocol.codes import LONGEST_TYPED
from pan_lan.protocol.refusals import Locked, WrongCode, WrongPassword
from pan_lan.runtime.problem import Problem
from pan_lan.runtime.retry_policy import SCRIPTS_WAIT, RetryPolicy

if TYPE_CHECKING:
    from pan_lan.net.address import Address
    from pan_lan.session.guest.empty_seats import EmptySeat
    from pan_lan.session.guest.entrance import Entrance
    from pan_lan.session.guest.joining import Found

LONGEST_PASSWORD: Final = 200


class JoiningPresenter(JoinFlow):
    def __init__(
        self,
        viewer: Viewer,
        entrance: "Entrance",
        password: str | None = None,
        asks_for_password: bool = True,
        inside: Inside = TablePresenter,
    ) -> None:
        super().__init__(viewer)
        self._entrance = entrance
        self._inside = inside
        self._address = entrance.address
        self._password = password
        self._asks_for_password = asks_for_password
        self._retry_policy = self._new_retry_policy()

    async def _go(self) -> None:
        if self._entrance.needs_a_name and not self.viewer.is_script:
            if not (name := await self._my_name()):
                return
            self._entrance, self._retry_policy = (
                self._entrance.named(name),
                self._new_retry_policy(),
            )
        self._address = self._address or await self._choose_nearby()
        found = await self._entrance.find(self._address, self._retry_policy)
        await self._enter(found, await self._choose_a_seat(found))

    async def _choose_nearby(self) -> "Address":
        evenings = await self._entrance.look_nearby(self._retry_policy)
        if len(evenings) == 1:
            return evenings[0].address
        if self.viewer.is_script:
            raise several_nearby(evenings)
        options = [nearby_option(evening, Answer(evening.address)) for evening in evenings]
        address = await self._ask(Question(_("Which table?"), options))
        self._retry_policy = self._new_retry_policy()
        return address

    async def _choose_a_seat(self, found: "Found") -> "EmptySeat | None":
        seats = [] if self.viewer.is_script else await self._entrance.empty_seats(found)
        if not seats:
            return None
        options: list[Option[Answer[EmptySeat | None]]] = [
            Option(_("I was {name}").format(name=seat.person.name), Answer(seat)) for seat in seats
        ]
        options.append(Option(_("I am someone else"), Answer(None)))
        prompt = _("This laptop has played here under another name. Was that you?")
        seat = await self._ask(Question(prompt, options))
        self._retry_policy = self._new_retry_policy()
        return seat

    async def _enter(self, found: "Found", seat: "EmptySeat | None") -> None:
        while True:
            try:
                async with self._entrance.enter(
                    found, self._password, self._retry_policy, seat
                ) as visit:
                    return await self._sit_down(visit, self._inside)
            except WrongPassword:
                if not self._asks_for_password:
                    raise
                if not await self._ask_for_the_password():
                    return None
            except (Locked, WrongCode) as why:
                if self.viewer.is_script:
                    raise
                await self._offer_to_type_a_code(why)
            self._retry_policy = self._new_retry_policy()

    async def _ask_for_the_password(self) -> bool:
        again = _("Wrong password. Try again") if self._password else ""
        box = TextBox("", LONGEST_PASSWORD, is_secret=True)
        self._password = await self._ask_for_text(again or _("This table needs its password"), box)
        return self._password is not None

    async def _offer_to_type_a_code(self, why: Problem) -> None:
        """A seat's code passes the lock. If this page is closed instead, `why` is the trouble."""
        self.trouble, code = why, None
        options = [Option(_("Try again"), Answer(False)), Option(_("Type a code"), Answer(True))]
        if await self._ask(Question(explain(why), options)):
            code = await self._ask_for_text(_("The code of your seat"), TextBox("", LONGEST_TYPED))
        self.trouble, self._entrance = None, replace(self._entrance, code=(code or "").strip())

    def _status(self) -> list[Line]:
        if advice := self._retry_policy.advice:
            return [Line(still_trying(advice), "warning")]
        return [Line(trying(self._address))]

    def _new_retry_policy(self) -> RetryPolicy:
        return RetryPolicy(SCRIPTS_WAIT if self.viewer.is_script else inf)
