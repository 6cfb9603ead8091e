"""Who belongs to the evening: guests who come and go, and the host's own bots."""

from functools import reduce
from typing import Final

from msgspec.structs import replace

from pan_lan.bots.levels import LEVELS, levels_of
from pan_lan.host.people import moderation, names, waiting_list
from pan_lan.host.state.evening import Evening, Member
from pan_lan.host.state.presence import Presence
from pan_lan.host.state.refused import Refused
from pan_lan.protocol.limits import MOST_PEOPLE
from pan_lan.protocol.requests import Hello
from pan_lan.protocol.room import PersonId
from pan_lan.protocol.text import clean_name

MOST_ABSENT: Final = 128

# Names that read the same in English and in French.
BOT_NAMES: Final = {
    "random": ("Zigzag", "Confetti", "Yoyo", "Bingo", "Domino", "Popcorn"),
    "bold": ("Turbo", "Rodeo", "Bravo", "Tango", "Ninja", "Tempo"),
    "cautious": ("Moka", "Piano", "Koala", "Pyjama", "Cocoon", "Tofu"),
    "expert": ("Sigma", "Pascal", "Ada", "Euler", "Fermat", "Bayes"),
}


def admit(evening: Evening, presence: Presence, key: bytes, hello: Hello) -> Evening:
    """List a newcomer, or an absentee just as they were."""
    member = evening.absentee(key)
    if member:
        evening = replace(evening, absent=tuple(each for each in evening.absent if each != member))
    else:
        evening = replace(evening, last_id=evening.last_id + 1)
        name, muted = clean_name(hello.name), moderation.was_muted(evening, hello)
        member = Member(evening.last_id, name, key, muted=muted, came_as=name)
        member = waiting_list.as_a_latecomer(evening, presence, member)
    is_on_top = key == evening.owner and not hello.plays
    return _list(evening if is_on_top else _free_a_place(evening, presence), member)


def readmit(evening: Evening, presence: Presence, person: PersonId) -> Evening:
    """They have their points and their team back, and play once they have joined again."""
    member = next((each for each in evening.barred if each.id == person), None)
    if member is None:
        return evening
    evening, guests = moderation.pardon(evening, member)
    for guest in guests:
        guest = replace(guest, attendance="gone", said_goodbye=True, co_host=False, claims=0)
        evening = _list(_free_a_place(evening, presence), guest)
    for guest in guests:
        presence.contact(guest).has_left = True
    return evening


def has_a_place(evening: Evening, presence: Presence) -> bool:
    try:
        _free_a_place(evening, presence)
    except Refused:
        return False
    return True


def add_bot(evening: Evening, level: str) -> Evening:
    if level not in LEVELS:
        raise Refused("illegal")
    if _is_full(evening):
        raise Refused("no-seat")
    taken = {member.name for member in evening.members}
    name = next((name for name in BOT_NAMES[level] if name not in taken), BOT_NAMES[level][0])
    bot = Member(evening.last_id + 1, name, level=level)
    return _list(replace(evening, last_id=bot.id), bot)


def add_bots(evening: Evening, how_many: int, level: str | None) -> Evening:
    return reduce(add_bot, levels_of(how_many, level), evening)


def unlist_passers_by(evening: Evening, presence: Presence) -> Evening:
    """Guests who have gone without playing a game or guessing a winner are no longer listed."""
    for guest in _dispensable(evening, presence):
        if not (guest.games or guest.right_guesses) and guest.attendance == "gone":
            evening = unlist(evening, guest)
    return evening


def _list(evening: Evening, member: Member) -> Evening:
    member = replace(member, name=names.distinct(evening, member.name, member.id))
    return replace(evening, members=tuple(sorted((*evening.members, member), key=lambda m: m.id)))


def unlist(evening: Evening, guest: Member) -> Evening:
    absent = [*evening.absent, guest]
    if len(absent) > MOST_ABSENT:
        # Of those who have least to lose, the one who has been gone longest.
        absent.remove(min(absent, key=lambda absentee: absentee.games))
    members = tuple(member for member in evening.members if member.id != guest.id)
    return replace(evening, members=members, absent=tuple(absent))


def _free_a_place(evening: Evening, presence: Presence) -> Evening:
    if not _is_full(evening):
        return evening
    if away := _dispensable(evening, presence):
        return unlist(evening, min(away, key=lambda g: (g.games, presence.of(g).heard_at)))
    bots = [member for member in evening.members if not member.key]
    if not (bots and evening.in_rounds):
        raise Refused("crowded")
    return unlist(evening, min(bots, key=lambda bot: (bot.id in evening.seated, bot.wins)))


def _is_full(evening: Evening) -> bool:
    """A host who sits out takes nobody's place."""
    counted = (member.plays or member.key != evening.owner for member in evening.members)
    return sum(counted) >= MOST_PEOPLE


def _dispensable(evening: Evening, presence: Presence) -> list[Member]:
    return [
        guest
        for guest in evening.guests
        if not presence.is_here(guest)
        and guest.id not in evening.seated
        and guest.key != evening.owner
    ]
