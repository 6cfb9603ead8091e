"""The one owner of the evening: what each request does, and what happens as time passes."""

from collections.abc import Callable
from math import inf
from typing import Final, assert_never

from msgspec.structs import replace

from pan_lan.host import revisions, succession
from pan_lan.host.game import chat
from pan_lan.host.game.table_runner import TableRunner
from pan_lan.host.orders import Orders
from pan_lan.host.people import attendance, devices, hellos, lobby, seat_transfer, teams
from pan_lan.host.people.codes import CodeChecker, Grant
from pan_lan.host.rounds import dealing
from pan_lan.host.rounds.round_clock import RoundClock
from pan_lan.host.rounds.timekeeper import Timekeeper
from pan_lan.host.state.clock import Clock
from pan_lan.host.state.deputy_contact import DeputyContact
from pan_lan.host.state.evening import Evening, EveningPhase, Member
from pan_lan.host.state.hosting import (
    Closing,
    HandingOver,
    Hosting,
    HostingState,
    HostStatus,
    Replaced,
)
from pan_lan.host.state.presence import Presence
from pan_lan.host.state.refused import Refused
from pan_lan.host.state.walls import Walls
from pan_lan.protocol import requests
from pan_lan.protocol.replication import DeputyReport, HostClaim

FAREWELL_SECONDS: Final = 2.5

# A client sends these by itself. Any other request means that a person is at it.
_UNPROMPTED: Final = (requests.Hello, requests.Pledge, requests.Contribute, requests.Look)


class EveningController:
    """Lower layers take the evening and return a new one. Higher layers call these operations."""

    def __init__(
        self, evening: Evening, deals_unasked: float, entropy: Callable[[int], bytes]
    ) -> None:
        self._revised = evening
        self._state: HostingState = Hosting() if evening.phase == "open" else Closing(0)
        self._entropy = entropy
        self._unpaused_seconds = 0.0
        """Since attendance was last taken."""
        self.is_headless = deals_unasked == inf
        self.clock = Clock()
        self.presence = Presence(self.clock)
        self.walls = Walls(self.clock)
        self.deputy = DeputyContact(self.clock)
        self.codes = CodeChecker(evening.secret, self.clock, entropy)
        self.round_clock = RoundClock(self.presence, self.clock, deals_unasked)
        self.timekeeper = Timekeeper(evening, self.presence, self.round_clock)
        self.orders = Orders(
            self.presence, self.deputy, self.round_clock, self.timekeeper, self.is_headless, entropy
        )
        self._evening = self.timekeeper.planned(evening)
        self.runners: list[TableRunner] = []
        self._fit_the_runners()

    @property
    def evening(self) -> Evening:
        return self._evening

    @property
    def state(self) -> HostingState:
        return self._state

    @property
    def stands_still(self) -> bool:
        """While the evening passes to another host, and ever after, nothing in it may change."""
        return isinstance(self._state, (HandingOver, Replaced))

    @property
    def status(self) -> HostStatus:
        match self._state:
            case Hosting() | Closing():
                state = self.deputy.state if self._evening.deputy else "lost"
            case HandingOver():
                state = "taking-over"
            case Replaced():
                state = "hosting"
            case _:
                assert_never(self._state)
        return HostStatus(self.is_headless, state, self.deputy.applicant, self.deputy.outdated)

    @property
    def is_closed(self) -> bool:
        """Whether the evening has stopped, and every screen has had time to show it."""
        state, now = self._state, self.clock.now
        if isinstance(state, Hosting | HandingOver) or now < self._last_move_shown_at:
            return False
        all_told = self.presence.all_said_goodbye(self._evening.guests)
        all_told &= not self.walls.any_is_here()
        if self._evening.deputy and not self.deputy.is_quiet:
            all_told &= isinstance(state, Closing) and self.deputy.is_up_to_date
        return all_told or now >= state.since + FAREWELL_SECONDS

    def revise_the_results(self) -> None:
        """To be called before the evening is stored or sent."""
        self._evening = self._revised = revisions.revised(self._revised, self._evening)

    def knows(self, key: bytes) -> bool:
        return bool(self._evening.guest(key) or self._evening.absentee(key)) or key in self.walls

    # Requests

    def admit(self, key: bytes, hello: requests.Hello, grant: Grant) -> None:
        evening = self._evening
        if isinstance(grant, Member):
            evening = self.codes.take_seat(evening, self.presence, grant, key, hello)
        elif evening.guest(key) is None:
            evening = lobby.admit(evening, self.presence, key, hello)
        if grant == "co-host" and key != evening.owner and (member := evening.guest(key)):
            evening = evening.with_member(replace(member, co_host=True))
        self._evening = evening

    def handle_request(
        self, member: Member, request: requests.Request, given: requests.RequestId | None = None
    ) -> None:
        """`given` is stored with the request's effect, so that a repeat can be told apart."""
        if member.attendance != "expected" and not isinstance(request, requests.Bye):
            member = replace(member, attendance="expected", said_goodbye=False)
            self._evening = self._evening.with_member(member)
        evening, contact = self._evening, self.presence.hear(member)
        if not isinstance(request, _UNPROMPTED):
            contact.clocks_run_out = 0
        match request:
            case requests.Choose() | requests.Pledge() | requests.Contribute() | requests.Guess():
                if runner := next(
                    (r for r in self.runners if r.has_game(evening, request.game)), None
                ):
                    self._evening = runner.take_request(evening, member, request)
                elif isinstance(request, requests.Choose) and request.game >= evening.next_game:
                    raise Refused("not-your-move")
            case requests.Hello():
                contact.features = request.features
                self._evening = hellos.apply_hello(evening, self.presence, member, request)
            case requests.Back():
                self._evening = hellos.come_back(evening, self.presence, member)
            case requests.Look() | requests.OfferSeat():
                pass
            case requests.Bye() if evening.phase == "adjourned":
                contact.awaits_the_resume = True
            case requests.Bye(others_stay):
                contact.has_left = True
                self._evening = devices.without(evening, member) if others_stay else evening
            case requests.Say() | requests.React() if member.muted:
                raise Refused("muted" if "mute" in contact.features else "illegal")
            case requests.Say() | requests.React():
                self._evening = chat.say(evening, member, request)
            case requests.Claim(person):
                self._evening = seat_transfer.claim(evening, member, person)
            case requests.JoinTeam(name):
                self._evening = teams.join(evening, member, name)
            case _:
                self._obey(member, request)
        if given and (sender := self._evening.guest(member.key)):
            self._evening = self._evening.with_member(replace(sender, last_request=given))

    def _obey(self, member: Member, order: requests.Order) -> None:
        evening = self._evening
        self.orders.require_the_right(evening, member, order)
        match order:
            case requests.Start(without):
                if evening.phase != "open" or evening.seated or evening.complete:
                    return
                if without or self.round_clock.ask_for_a_deal(evening):
                    self._deal(without)
                else:
                    self._evening = replace(evening, paused=False)
            case requests.Hurry(table):
                if evening.in_rounds and 0 < table <= len(self.runners):
                    self._evening = self.runners[table - 1].hurry(evening)
            case requests.HandOver():
                self.begin_hand_over()
            case requests.End():
                self.end()
            case _:
                self._evening = self.orders.carry_out(evening, member, order)

    # Time

    def pass_time(self, seconds: float, has_slept: bool) -> None:
        """Time in which nobody could play counts against nobody."""
        evening = self._evening
        has_slept |= self.stands_still
        dealers = [runner.dealer for runner in self.runners if runner.dealer]
        held = [dealer for dealer in dealers if has_slept or dealer.is_held(evening)]
        self.clock.now += seconds
        for dealer in held:
            dealer.restart_clocks()
        self.round_clock.pass_time(evening, seconds, has_slept)
        self.timekeeper.pass_time(evening, seconds)
        self._unpaused_seconds += 0 if evening.paused else seconds

    def tick(self) -> None:
        """Do the one thing that is due, if any, so that each transition has its own broadcast."""
        if self.stands_still:
            return
        if self._evening.phase == "open":
            self._take_attendance()
            self._keep_to_the_plan()
        due, runner = self._first_due()
        if due > self.clock.now:
            return
        if runner is None:
            self._deal()
            return
        before, self._evening = self._evening, runner.advance(self._evening)
        if self._evening.results is not before.results:
            self.round_clock.note_a_result(self._evening)
            self.timekeeper.note_a_result(self._evening)
            self._keep_to_the_plan()

    def next_due(self) -> float:
        state = self._state
        farewell = state.since + FAREWELL_SECONDS if isinstance(state, Closing | Replaced) else inf
        if self.clock.now < self._last_move_shown_at:
            farewell = self._last_move_shown_at
        return farewell if self.stands_still else min(self._first_due()[0], farewell)

    def deal_due(self) -> float | None:
        return self.round_clock.deal_due(self._evening, self.runners[0].dealer)

    def _first_due(self) -> tuple[float, TableRunner | None]:
        """With no runner, it is the next deal."""
        dues: list[tuple[float | None, TableRunner | None]] = [(self.deal_due(), None)]
        dues += [(runner.next_due(self._evening), runner) for runner in self.runners]
        timed = ((due, runner) for due, runner in dues if due is not None)
        return min(timed, key=lambda each: each[0], default=(inf, None))

    def _take_attendance(self) -> None:
        presence = self.presence
        presence.count_as_missed(self._evening.guests, self._unpaused_seconds)
        self._unpaused_seconds = 0
        evening = attendance.with_the_gone_noted(self._evening, presence)
        evening = lobby.unlist_passers_by(evening, presence)
        self._evening = self.orders.without_a_forgotten_hold(evening)
        presence.keep_only(evening.members)

    def _keep_to_the_plan(self) -> None:
        self._evening = self.timekeeper.planned(self._evening)
        if self._evening.complete:
            self.end()

    def _deal(self, without: tuple[int, ...] = ()) -> None:
        evening = dealing.give_up_on(self._evening, self.presence, without)
        self._evening = dealing.deal(evening, self.presence, self._entropy)
        self.timekeeper.note_a_deal(self._evening)
        self._evening = self.timekeeper.planned(self._evening)
        self.round_clock.start_afresh()
        self._fit_the_runners()

    def _fit_the_runners(self) -> None:
        """Each table has one, whose wait for a shuffle starts now."""
        evening, runners = self._evening, self.runners[: len(self._evening.tables)]
        for number in range(len(runners) + 1, len(evening.tables) + 1):
            runners.append(TableRunner(number, evening, self.presence, self.clock, self._win_due))
        for runner in runners:
            runner.step_began_at = self.clock.now
        self.runners = runners

    def _win_due(self, game: int) -> float:
        """A winning move is announced once the deputy has it, or has fallen behind."""
        return self.deputy.behind_at if self._evening.deputy and game not in self.deputy.wins else 0

    @property
    def _last_move_shown_at(self) -> float:
        """The phones' page stops with the host, so the host stays until the podium is on show."""
        shown_at = (runner.dealer.opens_at for runner in self.runners if runner.dealer)
        return max(shown_at, default=0) if self._evening.phase == "over" else 0

    # Stopping, and changing hosts

    def end(self) -> None:
        for runner in self.runners:
            self._evening = runner.score_if_won(self._evening)
        if self._evening.phase != "over":
            self._stop("over", Closing)

    def adjourn(self) -> None:
        if self._evening.phase == "open":
            self._stop("adjourned", Closing)

    def begin_hand_over(self) -> None:
        if self._evening.phase != "open" or not self._evening.deputy or self.deputy.is_quiet:
            raise Refused("no-deputy")
        if isinstance(self._state, Hosting):
            self._state = HandingOver(self.clock.now)
            self._evening = self.timekeeper.stored(self._evening)

    def hand_over_and_leave(self) -> None:
        """The owner's goodbye comes too late for the copy, so the next host would await them."""
        self.begin_hand_over()
        if owner := self._evening.guest(self._evening.owner):
            leavers = devices.users_of(self._evening, owner.device) or [owner]
            self._evening = attendance.after_the_goodbye_of(self._evening, leavers)

    def cancel_hand_over(self) -> None:
        if isinstance(self._state, HandingOver):
            self._state = Hosting()

    def complete_hand_over(self) -> None:
        self._stop("handed-over", Replaced)

    def give_way(self, rival: HostClaim) -> None:
        self._evening = succession.replaced(self._evening, rival)
        self._stop("replaced", Replaced)

    def overrule(self, rival: HostClaim) -> None:
        self._evening, self._state = succession.overruling(self._evening, rival), Hosting()

    def appoint_deputy(self, key: bytes, report: DeputyReport) -> None:
        self._evening = succession.appointed(self._evening, key, report)

    def relocate_deputy(self, report: DeputyReport) -> None:
        if (deputy := self._evening.deputy) and deputy.place != report.place:
            self._evening = replace(self._evening, deputy=replace(deputy, place=report.place))

    def release_deputy(self) -> None:
        self.cancel_hand_over()
        self._evening = replace(self._evening, deputy=None)

    def change_owner(self, key: bytes) -> None:
        self._evening = replace(self._evening, owner=key)

    def _stop(self, phase: EveningPhase, state: type[Closing | Replaced]) -> None:
        evening = self._evening if self.stands_still else self.timekeeper.stored(self._evening)
        self._evening, self._state = replace(evening, phase=phase), state(self.clock.now)
