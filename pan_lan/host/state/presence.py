"""Who is here. Only a guest's own requests say so, and never the broker.

None of this is stored: after a restart, each guest's next hello tells it again.
"""

from dataclasses import dataclass
from math import inf
from typing import Final

from pan_lan.host.state.clock import Clock
from pan_lan.host.state.evening import Member
from pan_lan.protocol.features import Features
from pan_lan.protocol.limits import AWAY_AFTER
from pan_lan.protocol.room import PersonId

# A laptop that wakes, or a host that restarts, may take this long to find the others again.
RETURN_SECONDS: Final = 30.0
GONE_AFTER: Final = 15 * 60.0


@dataclass
class Contact:
    heard_at: float = -AWAY_AFTER
    missed_seconds: float = 0
    """How much of the evening has gone by since they were heard."""
    slept_through_the_deal: bool = False
    """They were dealt in while away, and have not been heard since."""
    has_left: bool = False
    awaits_the_resume: bool = False
    """They said goodbye to an adjourned evening, so no stand-in is to take their seat."""
    back_at: float = inf
    """When they were first heard since the host was last out of touch."""
    features: Features = ()
    clocks_run_out: int = 0
    """In a row, with no sign of life in between."""


_NEVER_HEARD: Final = Contact()


class Presence:
    def __init__(self, clock: Clock) -> None:
        self.return_seconds = RETURN_SECONDS
        self.contacts: dict[PersonId, Contact] = {}
        self._clock = clock

    def hear(self, member: Member) -> Contact:
        contact, now = self.contact(member), self._clock.now
        contact.heard_at, contact.has_left, contact.back_at = now, False, min(contact.back_at, now)
        contact.missed_seconds, contact.slept_through_the_deal = 0, False
        return contact

    def count_as_missed(self, guests: tuple[Member, ...], seconds: float) -> None:
        """With fewer than two guests here, it is more likely the network that has gone."""
        if sum(map(self.is_here, guests)) >= 2:
            for guest in guests:
                self.contact(guest).missed_seconds += seconds

    def of(self, member: Member) -> Contact:
        """To be read only. `contact` gives one that may be changed."""
        return self.contacts.get(member.id, _NEVER_HEARD)

    def contact(self, member: Member) -> Contact:
        return self.contacts.setdefault(member.id, Contact())

    def lose_touch(self) -> None:
        for contact in self.contacts.values():
            contact.back_at = inf

    def keep_only(self, members: tuple[Member, ...]) -> None:
        self.contacts = {m.id: self.contacts[m.id] for m in members if m.id in self.contacts}

    def has_gone_home(self, member: Member) -> bool:
        contact = self.of(member)
        return contact.has_left or contact.missed_seconds > GONE_AFTER

    def silent_seconds(self, member: Member) -> float:
        contact = self.of(member)
        return inf if contact.has_left else self._clock.now - contact.heard_at

    def all_said_goodbye(self, guests: tuple[Member, ...]) -> bool:
        return all(each.has_left or each.awaits_the_resume for each in map(self.of, guests))

    def is_here(self, member: Member) -> bool:
        contact, now = self.contacts.get(member.id, _NEVER_HEARD), self._clock.now
        return not member.key or (not contact.has_left and now - contact.heard_at < AWAY_AFTER)

    def can_co_host(self, member: Member) -> bool:
        return "codes" in self.of(member).features

    def is_in_touch(self, member: Member) -> bool:
        """Here, by a request that came since the host was last out of touch."""
        return self.is_here(member) and self.of(member).back_at < inf

    def waited_for_until(self, member: Member, asked_at: float, seconds: float) -> float:
        """A guest has so many seconds to answer, which run only while the host can hear them."""
        contact = self.of(member)
        if contact.back_at < inf or contact.has_left or contact.slept_through_the_deal:
            return max(asked_at, contact.back_at) + seconds if self.is_here(member) else 0
        first_back_at = min((each.back_at for each in self.contacts.values()), default=inf)
        return max(asked_at + seconds, first_back_at + self.return_seconds)

    def all_back_at(self, guests: list[Member]) -> float:
        """When these have all had time to be heard, since the host was last out of touch."""
        if all(contact.back_at < inf or contact.has_left for contact in map(self.of, guests)):
            return 0
        return min((each.back_at for each in self.contacts.values()), default=inf) + AWAY_AFTER
