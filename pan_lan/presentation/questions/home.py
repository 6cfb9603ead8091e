"""Where a player can go from the first screen."""

from collections.abc import Callable, Sequence
from time import time
from typing import TYPE_CHECKING, Final, TypeVar

from pan_lan.presentation.choices import Destination, HomeChoice, Join, Resume
from pan_lan.presentation.language import _
from pan_lan.presentation.questions.past import past
from pan_lan.presentation.questions.preferences import preferences_option
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.presentation.words import joining, resuming
from pan_lan.protocol.text import clean
from pan_lan.store.preferences import Preferences

if TYPE_CHECKING:
    from pan_lan.net.discovery.nearby import Nearby
    from pan_lan.store.resuming import SavedEvening

RESUME_LEADS_FOR: Final = 12 * 3600

C = TypeVar("C")


def nearby(evenings: Sequence["Nearby"]) -> list[Option[HomeChoice]]:
    return [nearby_option(each, Join(str(each.address), typed=False)) for each in evenings]


def any_nearby(joins: Sequence[Option[HomeChoice]], status: str) -> Option[HomeChoice]:
    """One option that stands for them all, however many there are."""
    title = _("Join the table nearby")
    if len(joins) == 1:
        return Option(title, joins[0].choice)
    return Option(title, then=lambda: Question(_("Which table?") if joins else status, joins))


def destinations(
    unfinished: Sequence["SavedEvening"], phones: bool, recent: Sequence[str]
) -> list[Option[HomeChoice]]:
    resume = [_resume(unfinished)] if unfinished else []
    # Many an evening is left and never ended, and Enter must not reopen last week's.
    is_fresh = any(time() - evening.written < RESUME_LEADS_FOR for evening in unfinished)
    with_phones = Option(
        _("Host with phones"), Destination.HOST_WITH_PHONES, (_("by QR code"),), "w"
    )
    return [
        *resume * is_fresh,
        Option(_("Play solo"), Destination.SOLO, (_("against bots"),), "s"),
        Option(_("Play together"), Destination.TOGETHER, (_("on this laptop"),), "t"),
        Option(_("Host a table"), Destination.HOST, (_("for the room"),), "h"),
        *[with_phones] * phones,
        _by_address(recent),
        Option(_("Learn to play"), Destination.LEARN, (_("two minutes"),), "l"),
        Option(_("Past evenings"), None, (_("and games"),), "p", then=past),
        *resume * (not is_fresh),
    ]


def about_me(name: str, preferences: Preferences) -> list[Option[HomeChoice]]:
    return [
        Option(_("Your name"), Destination.RENAME, (name,) if name else (), "n"),
        preferences_option(preferences),
    ]


def nearby_option(evening: "Nearby", choice: C) -> Option[C]:
    state = joining.admission(evening) or joining.activity(evening)
    title = _("Join {name}").format(name=evening.name)
    return Option(title, choice, (joining.headcount(evening), state))


def which_evening(
    evenings: Sequence["SavedEvening"], choice: Callable[["SavedEvening"], C]
) -> Question[C]:
    options = [
        Option(each.name, choice(each), (resuming.when(each), resuming.games(each)))
        for each in evenings
    ]
    return Question(_("Resume which evening?"), options)


def _resume(evenings: Sequence["SavedEvening"]) -> Option[HomeChoice]:
    if len(evenings) == 1:
        details = (resuming.games(evenings[0]),)
        return Option(_("Resume the evening"), Resume(evenings[0].path), details, "r")
    return Option(
        _("Resume an evening"),
        details=(_("{count} unfinished").format(count=len(evenings)),),
        key="r",
        then=lambda: which_evening(evenings, lambda evening: Resume(evening.path)),
    )


def _by_address(recent: Sequence[str]) -> Option[HomeChoice]:
    if not recent:
        return Option(_("Join by address"), Destination.TYPE_ADDRESS, key="j")
    options: list[Option[HomeChoice]] = [
        Option(_("Type an address"), Destination.TYPE_ADDRESS, key="j"),
        *(Option(clean(address, 80), Join(address)) for address in recent),
    ]
    return Option(_("Join by address"), key="j", then=lambda: Question(_("Which table?"), options))
