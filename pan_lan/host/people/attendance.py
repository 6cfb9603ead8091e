"""Who is expected back and who has gone. Whoever is expected keeps a seat while they are away."""

from collections.abc import Iterable

from msgspec.structs import replace

from pan_lan.host.state.evening import Attendance, Evening, Member
from pan_lan.host.state.presence import Presence
from pan_lan.protocol.room import Lineup


def entrants(evening: Evening, presence: Presence) -> list[Member]:
    """The guests who want a seat and have not gone."""
    return [
        guest
        for guest in evening.guests
        if guest.wants_a_seat
        and guest.attendance == "expected"
        and _may_be_seated(guest, evening, presence)
    ]


def may_reach_the_final(guest: Member, evening: Evening, presence: Presence) -> bool:
    return guest.attendance != "gone" and _may_be_seated(guest, evening, presence)


def with_the_gone_noted(evening: Evening, presence: Presence) -> Evening:
    leavers = (guest for guest in evening.guests if presence.of(guest).has_left)
    evening = after_the_goodbye_of(evening, leavers)
    return marked(evening, filter(presence.has_gone_home, evening.guests), "gone")


def after_the_goodbye_of(evening: Evening, guests: Iterable[Member]) -> Evening:
    for guest in guests:
        if not guest.said_goodbye:
            evening = evening.with_member(replace(guest, attendance="gone", said_goodbye=True))
    return evening


def with_the_sleepers_noted(evening: Evening, presence: Presence, players: Lineup) -> Evening:
    """Once a game is over, for those of its players who were never heard in it."""
    expected = (g for g in evening.guests if g.id in players and g.attendance == "expected")
    sleepers = (guest for guest in expected if presence.of(guest).slept_through_the_deal)
    return marked(evening, sleepers, "overslept")


def marked(evening: Evening, guests: Iterable[Member], attendance: Attendance) -> Evening:
    for guest in guests:
        if guest.attendance != attendance:
            evening = evening.with_member(replace(guest, attendance=attendance))
    return evening


def _may_be_seated(guest: Member, evening: Evening, presence: Presence) -> bool:
    return presence.is_here(guest) or (evening.seats_the_away and not presence.has_gone_home(guest))
