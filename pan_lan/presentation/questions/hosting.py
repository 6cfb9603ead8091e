"""What the host and the co-hosts can order."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from pan_lan.engine.cards import FEWEST_SEATS, MOST_SEATS
from pan_lan.engine.house_rules import FIRST_RULES
from pan_lan.presentation.choices import AskForAName
from pan_lan.presentation.language import _
from pan_lan.presentation.questions.question import Option, Question, among_people, confirm
from pan_lan.presentation.words import terms
from pan_lan.protocol.requests import (
    AddBot,
    Configure,
    End,
    Lock,
    Mute,
    Order,
    Pause,
    Readmit,
    Remove,
    Rename,
    Start,
)
from pan_lan.protocol.room import Person, PersonId, Room, Settings

_CLOCKS = (0, 15, 30, 45, 90)

T = TypeVar("T")


def too_few_for(title: str) -> Option[Order]:
    return Option(title, None, (_("needs 2 players"),))


def deal(room: Room, title: str, key: str) -> Option[Order]:
    players = len(room.lineup)
    if players < FEWEST_SEATS:
        return too_few_for(title)
    return Option(title, Start(), (terms.players(players),), key)


def add_bot(room: Room) -> Option[Order]:
    if not room.rounds and len(room.lineup) >= room.settings.seats:
        return Option(_("Add a bot"), None, (_("no free seat"),))
    levels = [Option(name, AddBot(lvl), (trait,)) for lvl, (name, trait) in terms.levels().items()]
    return Option(
        _("Add a bot"), key="+", then=lambda: Question(_("Which kind of bot?"), levels, 2)
    )


def remove(room: Room, me: PersonId | None) -> Option[Order]:
    others = [person for person in room.people if person.id not in (room.owner, me)]
    if not others:
        return Option(_("Remove"), None, (_("nobody else here"),))
    options = [
        Option(person.name, Remove(person.id))
        if person.level
        else Option(
            person.name,
            then=confirm(
                _("{name} will be turned away tonight, under this name.").format(name=person.name),
                _("Remove"),
                Remove(person.id),
            ),
        )
        for person in others
    ]
    question = among_people(_("Who leaves the table?"), options)
    return Option(_("Remove"), key="-", then=lambda: question)


def readmit(room: Room) -> list[Option[Order]]:
    latest = {each.name: each.id for each in room.barred}
    options = [Option(name, Readmit(person)) for name, person in reversed(latest.items())]
    question = among_people(_("Who may come back? They keep their points."), options)
    return [Option(_("Undo a removal"), then=lambda: question)] if options else []


def rename(room: Room) -> Option[AskForAName]:
    def new_name(person: Person) -> AskForAName:
        prompt = _("A new name for {name}").format(name=person.name)
        return AskForAName(prompt, person.next_name or person.name, Rename(person.id, ""))

    options = [Option(p.name, new_name(p)) for p in room.people if p.id != room.owner]
    if not options:
        return Option(_("Rename"), None, (_("nobody else here"),))
    return Option(_("Rename"), then=lambda: among_people(_("Whose name is to change?"), options))


def mute(room: Room, me: PersonId | None) -> Option[Order]:
    guests = [p for p in room.people if p.id not in (room.owner, me) and not p.level]
    if not guests:
        return Option(_("Mute"), None, (_("nobody else here"),))
    options = [
        Option(
            p.name, Mute(p.id, not p.muted), (_("muted") if p.muted else _("may chat"),), stays=True
        )
        for p in guests
    ]
    question = among_people(_("Choose someone to turn their chat off, or back on."), options)
    return Option(_("Mute"), then=lambda: question)


def configure(room: Room) -> Option[Order]:
    prompt = _("Choose a setting to change it. House rules start with the next game.")
    return Option(_("Settings"), key="s", then=lambda: Question(prompt, _settings(room.settings)))


def pause(room: Room) -> Option[Order]:
    return Option(_("Carry on") if room.paused else _("Pause"), Pause(not room.paused), key="z")


def lock(room: Room) -> Option[Order]:
    return Option(
        _("Unlock the table") if room.locked else _("Lock the table"), Lock(not room.locked)
    )


def end() -> Option[Order]:
    title = _("End the evening")
    return Option(title, key="e", then=confirm(_("This ends it for everyone."), title, End()))


def _settings(now: Settings) -> list[Option[Order]]:
    def option(title: str, value: str, **change: object) -> Option[Order]:
        return Option(title, Configure(replace(now, **change)), (value,), stays=True)

    seats, paces = range(FEWEST_SEATS, MOST_SEATS + 1), terms.paces()
    options = [
        option(_("Seats"), str(now.seats), seats=_after(now.seats, seats)),
        option(_("Pace"), paces[now.pace], pace=_after(now.pace, list(paces))),
        option(
            _("Clock"),
            terms.clock(now.turn_seconds),
            turn_seconds=_after(now.turn_seconds, _CLOCKS),
        ),
    ]
    for rule, (label, values) in terms.house_rules().items():
        value = getattr(now.rules, rule)
        rules = replace(now.rules, **{rule: _after(value, list(values))})
        # A released guest drops every broadcast of a table that plays by a rule that it lacks.
        warning = "" if rule in FIRST_RULES else _("if changed, older pan-lans cannot play")
        shown = ", ".join(filter(None, [values[value], warning]))
        options.append(option(label, shown, rules=rules))
    return options


def _after(value: T, values: Sequence[T]) -> T:
    return values[(values.index(value) + 1) % len(values)] if value in values else values[0]
