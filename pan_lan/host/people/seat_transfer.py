"""Moving a seat: its hand, its score and its place in the queue pass to another key."""

from hashlib import sha256

from msgspec.structs import replace

from pan_lan.host.people import lobby
from pan_lan.host.state.evening import Evening, Member
from pan_lan.host.state.presence import Presence
from pan_lan.host.state.refused import Refused
from pan_lan.protocol.features import SAME_KEY
from pan_lan.protocol.requests import Hello
from pan_lan.protocol.room import PersonId
from pan_lan.protocol.text import clean_name


def claim(evening: Evening, member: Member, person: PersonId) -> Evening:
    """A guest says that a seat is theirs. It is for a host to say whether that is so."""
    seat = evening.member(person)
    if seat is None or seat.key in (b"", member.key, evening.owner):
        raise Refused("illegal")
    _require_free(evening, member)
    return evening.with_member(replace(member, claims=person))


def settle(evening: Evening, presence: Presence, by: Member, taker: Member, on: bool) -> Evening:
    seat = evening.member(taker.claims)
    if not (on and seat):
        return evening.with_member(replace(taker, claims=0))
    # Or the host code would show any hand. A player who is here can move with a code of their own.
    if by.key != evening.owner and (presence.is_here(seat) or by == taker):
        raise Refused("not-owner")
    return move(evening, presence, replace(seat, co_host=False), taker.key, taker.came_as)


def move(evening: Evening, presence: Presence, seat: Member, key: bytes, came_as: str) -> Evening:
    """Whoever `key` was until now leaves the room, and what they won stays in the standings."""
    taker, left = evening.guest(key) or evening.absentee(key), seat.key
    if taker:
        _require_free(evening, taker)
        evening = _without(evening, taker)
    moved = replace(
        seat,
        key=key,
        former_key=left,
        came_as=clean_name(came_as),
        co_host=seat.co_host or bool(taker and taker.co_host),
        muted=seat.muted or bool(taker and taker.muted),
        laptop=b"",
        device=b"",
        benched=False,
        claims=0,
    )
    members = (moved if each.id == seat.id else each for each in evening.members)
    settled = (replace(each, claims=0) if each.claims == seat.id else each for each in members)
    evening = replace(evening, members=tuple(settled))
    is_needed = left == evening.owner or bool(evening.deputy and left == evening.deputy.key)
    return _with_its_screen(evening, presence, seat) if is_needed else evening


def check_it_has_not_moved(evening: Evening, key: bytes, hello: Hello) -> None:
    """A device that still thinks the seat its own is told. Started afresh, it is a newcomer."""
    for seat in (member for member in evening.members if member.former_key == key):
        if "codes" not in hello.features:
            raise Refused("removed")
        if hello.person == seat.id or SAME_KEY in hello.features:
            raise Refused("moved")


def _require_free(evening: Evening, taker: Member) -> None:
    if taker.id in evening.seated or taker.key == evening.owner:
        raise Refused("seated")


def _without(evening: Evening, taker: Member) -> Evening:
    members = tuple(each for each in evening.members if each.id != taker.id)
    absent = tuple(each for each in evening.absent if each.id != taker.id)
    evening = replace(evening, members=members, absent=absent)
    keyless = replace(taker, key=sha256(taker.key).digest(), device=b"", co_host=False, claims=0)
    return lobby.unlist(evening, keyless) if taker.games else evening


def _with_its_screen(evening: Evening, presence: Presence, was: Member) -> Evening:
    """The host's laptop and the deputy's stay as watchers, since the evening counts on them."""
    evening = lobby.admit(evening, presence, was.key, Hello(was.name, plays=False))
    screen = evening.guest(was.key)
    assert screen, "it has just been admitted"
    return evening.with_member(replace(screen, came_as=was.came_as, plays=False, sits_out=True))
