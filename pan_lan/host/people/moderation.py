"""Removing and muting. Both hold for a person, who may have one key to play and one to watch.

The same name on the same laptop is the same person. A new name is a new person.
"""

from hashlib import sha256
from typing import Final

from msgspec.structs import replace

from pan_lan.host.state.evening import Evening, Member
from pan_lan.host.state.presence import Presence
from pan_lan.protocol.limits import REMOVALS_KEPT
from pan_lan.protocol.requests import Hello
from pan_lan.protocol.text import clean_name, lookalike

MOST_REMOVED: Final = 256


def remove(evening: Evening, presence: Presence, member: Member) -> Evening:
    gone = _with_other_keys(evening, presence, member)
    guests = [each for each in reversed(gone) if each.key]
    return replace(
        evening,
        members=tuple(each for each in evening.members if each not in gone),
        absent=tuple(each for each in evening.absent if each not in gone),
        removed=(*evening.removed, *_marks_of(member, guests))[-MOST_REMOVED:],
        barred=(*evening.barred, *guests)[-REMOVALS_KEPT:],
    )


def pardon(evening: Evening, member: Member) -> tuple[Evening, list[Member]]:
    """Lifts the bar on someone who was removed, and gives all that were removed as that person."""
    prints = _fingerprints_of(member)
    guests = [each for each in evening.barred if each == member or prints & _fingerprints_of(each)]
    marks = {mark for guest in guests for mark in _marks_of(guest, guests)}
    removed = tuple(mark for mark in evening.removed if mark not in marks)
    barred = tuple(each for each in evening.barred if each not in guests)
    return replace(evening, removed=removed, barred=barred), guests


def mute(evening: Evening, presence: Presence, member: Member, on: bool) -> Evening:
    meant = _with_other_keys(evening, presence, member)

    def among(people: tuple[Member, ...]) -> tuple[Member, ...]:
        return tuple(replace(each, muted=on) if each in meant else each for each in people)

    return replace(evening, members=among(evening.members), absent=among(evening.absent))


def was_removed(evening: Evening, newcomer: Hello) -> bool:
    return not _fingerprints(newcomer.laptop, newcomer.name).isdisjoint(evening.removed)


def was_muted(evening: Evening, newcomer: Hello) -> bool:
    prints = _fingerprints(newcomer.laptop, newcomer.name)
    return any(
        each.muted and prints & _fingerprints_of(each) for each in evening.members + evening.absent
    )


def _with_other_keys(evening: Evening, presence: Presence, member: Member) -> list[Member]:
    """Two who play at once from one laptop are two people, though neither has typed a name."""
    prints, everyone = _fingerprints_of(member), evening.members + evening.absent
    alike = (each for each in everyone if each != member and prints & _fingerprints_of(each))
    return [member, *(each for each in alike if not (each.plays and presence.is_here(each)))]


def _marks_of(member: Member, with_other_keys: list[Member]) -> list[bytes]:
    return [*sorted(_fingerprints_of(member)), *(each.key for each in with_other_keys)]


def _fingerprints_of(member: Member) -> set[bytes]:
    return _fingerprints(member.laptop, member.came_as, member.name, member.next_name)


def _fingerprints(laptop: bytes | None, *names: str) -> set[bytes]:
    spellings = {lookalike(clean_name(name)) for name in names if name}
    return {sha256(laptop + name.encode()).digest() for name in spellings} if laptop else set()
