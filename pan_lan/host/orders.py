"""Who may give which order, and what the simple ones do."""

from collections.abc import Callable
from random import Random
from typing import Final, assert_never

from msgspec.structs import replace

from pan_lan.host.people import lobby, moderation, names, seat_transfer, teams, waiting_list
from pan_lan.host.rounds import planning, seating
from pan_lan.host.rounds.round_clock import RoundClock
from pan_lan.host.rounds.timekeeper import Timekeeper
from pan_lan.host.state.deputy_contact import DeputyContact
from pan_lan.host.state.evening import Evening, Member
from pan_lan.host.state.presence import Presence
from pan_lan.host.state.refused import Refused
from pan_lan.protocol import requests

Simple = (
    requests.AddBot
    | requests.Remove
    | requests.Mute
    | requests.Configure
    | requests.Pause
    | requests.Lock
    | requests.Hold
    | planning.PlanningOrder
    | requests.Assign
    | requests.NameTeam
    | requests.SplitTeams
    | requests.Rename
    | requests.Readmit
    | requests.Drop
    | requests.Promote
    | requests.ShowCodes
    | requests.ChangeCodes
    | requests.Approve
    | requests.Appoint
    | requests.Dismiss
)
"""These touch no table, and do not stop the evening."""

_OWNERS = requests.ShowCodes | requests.Appoint | requests.Dismiss
_DELEGATED = requests.Promote | requests.ChangeCodes | requests.HandOver
"""These are the owner's too, but pass to the co-hosts when nobody is at the host's screen."""

FORGOTTEN_AFTER: Final = 120.0


class Orders:
    def __init__(
        self,
        presence: Presence,
        deputy: DeputyContact,
        round_clock: RoundClock,
        timekeeper: Timekeeper,
        is_headless: bool,
        entropy: Callable[[int], bytes],
    ) -> None:
        self._presence = presence
        self._deputy = deputy
        self._round_clock = round_clock
        self._timekeeper = timekeeper
        self._is_headless = is_headless
        self._entropy = entropy

    def require_the_right(self, evening: Evening, member: Member, order: requests.Order) -> None:
        is_the_owners = isinstance(order, _OWNERS if self._is_headless else _OWNERS | _DELEGATED)
        has_the_right = member.key == evening.owner or (member.co_host and not is_the_owners)
        if not (has_the_right or self._is_anyones(evening, order)):
            raise Refused("not-owner")

    def _is_anyones(self, evening: Evening, order: requests.Order) -> bool:
        """So that a room is never left waiting for someone whose phone is asleep."""
        match order:
            case requests.Hold() if not self._is_headless:
                return False
            case requests.Pause(on=False) | requests.Hold(on=False):
                in_charge = filter(evening.gives_orders, evening.guests)
                return not any(map(self._presence.is_here, in_charge))
            case requests.Start(without):
                wait = self._round_clock.wait(evening)
                return bool(without and wait and wait.anyone_may_end_it)
        return False

    def carry_out(self, evening: Evening, by: Member, order: Simple) -> Evening:
        presence, named = self._presence, evening.member(getattr(order, "person", 0))
        # The host's own screen is beyond anyone's orders.
        other = named if named and named.key != evening.owner else None
        match order:
            case requests.AddBot(level):
                lineup, _ = waiting_list.line_up(evening, presence)
                if not evening.in_rounds and len(lineup) >= evening.settings.seats:
                    raise Refused("no-seat")
                return lobby.add_bot(evening, level)
            case requests.Remove():
                if other and evening.deputy and other.key == evening.deputy.key:
                    self.require_the_right(evening, by, requests.Dismiss())
                    evening = replace(evening, deputy=None)
                return moderation.remove(evening, presence, other) if other else evening
            case requests.Mute(_, on):
                guest = other if other and other.key else None
                return moderation.mute(evening, presence, guest, on) if guest else evening
            case requests.Configure(settings):
                return replace(evening, settings=settings)
            case requests.Pause(on):
                return replace(evening, paused=on)
            case requests.Lock(on):
                return replace(evening, locked=on)
            case requests.Hold(on):
                if self._is_headless:
                    return replace(evening, held=on)
                return replace(evening, automatic=evening.in_rounds and not on)
            case requests.Arrange() | requests.SetTime() | requests.AddTime() | requests.SetFinal():
                evening = planning.carry_out(evening, order, self._timekeeper)
                self._round_clock.start_afresh()
                return evening
            case requests.Assign(_, name):
                return teams.assign(evening, named, name) if named else evening
            case requests.NameTeam(team, name):
                return teams.rename(evening, team, name)
            case requests.SplitTeams(count):
                players = seating.ready(evening, presence)
                return teams.split(evening, count, players, Random(self._entropy(32)))
            case requests.Rename(_, name):
                renamed = other and names.renamed(evening, other, name)
                return names.with_member(evening, renamed) if renamed else evening
            case requests.Readmit(person):
                return lobby.readmit(evening, presence, person)
            case requests.Drop(_, on):
                dropped = named if evening.in_rounds else None
                return evening.with_member(replace(dropped, dropped=on)) if dropped else evening
            case requests.Promote(_, on):
                if other is None or (on and not presence.can_co_host(other)):
                    raise Refused("illegal")
                return evening.with_member(replace(other, co_host=on))
            case requests.ShowCodes():
                return evening
            case requests.ChangeCodes():
                return replace(evening, code_changes=evening.code_changes + 1)
            case requests.Approve(_, on):
                return seat_transfer.settle(evening, presence, by, other, on) if other else evening
            case requests.Appoint(on, _, key):
                return self._answer_an_applicant(evening, other.key if other else key, on)
            case requests.Dismiss():
                return replace(evening, deputy=None, approved=b"")
            case _:
                assert_never(order)

    def _answer_an_applicant(self, evening: Evening, key: bytes | None, on: bool) -> Evening:
        contact = self._deputy
        if not key:
            raise Refused("illegal")
        if on:
            contact.declined.discard(key)
            return replace(evening, approved=key)
        if contact.applicant and contact.applicant.key == key:
            contact.declined.add(key)
            contact.applicant = None
        return replace(evening, approved=b"") if evening.approved == key else evening

    def without_a_forgotten_hold(self, evening: Evening) -> Evening:
        """Bots and guests of 0.2.0 cannot carry on, so for them a pause or a hold lapses."""
        if not self._is_headless:
            return replace(evening, held=False) if evening.held else evening
        if not (evening.held or evening.paused):
            return evening
        presence, in_charge = self._presence, filter(evening.gives_orders, evening.guests)
        if any(presence.silent_seconds(co_host) <= FORGOTTEN_AFTER for co_host in in_charge):
            return evening
        here = list(filter(presence.is_here, evening.guests))
        if not here or any("waits" in presence.of(guest).features for guest in here):
            return evening
        return replace(evening, held=False, paused=False)
