"""Sharing the host's orders, and moving a seat to another device."""

from pan_lan.client.scene import ReceivedCodes, Scene
from pan_lan.presentation.choices import LocalAction, TableChoice
from pan_lan.presentation.language import _
from pan_lan.presentation.questions.question import Option, Question, among_people, confirm
from pan_lan.presentation.questions.sharing import personal
from pan_lan.protocol.requests import (
    Approve,
    ChangeCodes,
    Claim,
    Hold,
    OfferSeat,
    Promote,
    ShowCodes,
)
from pan_lan.protocol.room import Person, Room

Options = list[Option[TableChoice]]


def co_hosts(scene: Scene) -> Options:
    """For whoever chooses them."""
    room = scene.room
    if not (scene.is_owner or (scene.gives_orders and room.headless)):
        return []
    options: Options = [
        Option(_("Show the host code"), ShowCodes()) if scene.is_owner else _change_codes(room)
    ]
    options += [
        Option(
            p.name,
            Promote(p.id, not p.co_host),
            (_("co-host") if p.co_host else _("guest"),),
            stays=True,
        )
        for p in room.people
        if p.id != room.owner
        and (p.co_host or not (p.level or p.first_table_only or p.cannot_co_host))
    ]
    prompt = _("A co-host can deal, pause, set up, mute, remove and end. Choose who is one.")
    return [Option(_("Co-hosts"), key="c", then=lambda: among_people(prompt, options))]


def hold(room: Room) -> Options:
    """One key stops the countdown to the next deal, and starts it again."""
    is_a_tournament = room.rounds and room.rounds.arrangement.format == "tournament"
    if not (room.headless or (is_a_tournament and "schedule" in room.features)):
        return []
    if room.held or not (room.headless or room.automatic):
        return [Option(_("Deal by itself"), Hold(False), key="h")]
    effect = _("wait for a co-host") if room.headless else _("stop the countdown")
    return [Option(_("Deal by hand"), Hold(True), (effect,), "h")]


def shown(codes: ReceivedCodes, room: Room) -> Question[TableChoice]:
    if codes.is_for_a_seat:
        prompt = _(
            "Your seat's code is {code}. Join from the other device, and choose Type a code in its "
            "menu. It works once, within five minutes."
        )
        return Question(prompt.format(code=codes.code))
    prompt = _("The host code is {code}. Whoever types it in their menu is a co-host.")
    return Question(prompt.format(code=codes.code), [_change_codes(room)], 1)


@personal
def type_a_code(scene: Scene) -> Options:
    is_of_use = scene.myself and not scene.is_owner and scene.host_supports("codes")
    option: Option[TableChoice] = Option(
        _("Type a code"), LocalAction.CODE, (_("the host's, or a seat's"),)
    )
    return [option] if is_of_use else []


@personal
def another_device(scene: Scene) -> Options:
    room = scene.room
    if not (scene.myself and scene.host_supports("codes")):
        return []
    options: Options = [Option(_("Move my seat"), OfferSeat(), (_("gives a code"),))]
    seats: Options = [
        Option(person.name, Claim(person.id), (_("away"),) * person.away)
        for person in sorted(room.people, key=lambda person: not person.away)
        if person.id not in (scene.me, room.owner) and not person.level
    ]
    if seats and not scene.is_owner:
        whose = among_people(_("Which seat is yours? The host will be asked."), seats)
        options.append(
            Option(_("Get my seat back"), None, (_("with no code"),), then=lambda: whose)
        )
    prompt = _("Carry on from another laptop or a phone, with the same hand and score.")
    return [Option(_("Change device"), then=lambda: Question(prompt, options))]


def claimants(scene: Scene) -> list[Person]:
    """Those whose claim to a seat this person may answer."""
    room = scene.room

    def may_answer(claimant: Person) -> bool:
        seat = room.person(claimant.claims)
        return bool(seat and (scene.is_owner or (seat.away and claimant.id != scene.me)))

    return [p for p in room.people if p.claims and may_answer(p)] if scene.gives_orders else []


def claims(scene: Scene) -> Options:
    return [_claim(scene.room, claimant) for claimant in claimants(scene)]


def _claim(room: Room, claimant: Person) -> Option[TableChoice]:
    names = {"name": claimant.name, "seat": room.name(claimant.claims)}
    prompt = _("{name} would get the hand and the score of {seat}. Is it the same person?")
    options: Options = [
        Option(_("Yes, move the seat"), Approve(claimant.id, True)),
        Option(_("No"), Approve(claimant.id, False)),
    ]
    question = Question(prompt.format_map(names), options, len(options))
    return Option(_("{name} says they are {seat}").format_map(names), then=lambda: question)


def _change_codes(room: Room) -> Option[TableChoice]:
    title, prompt = _("Change the code"), _("The old code will stop working. Co-hosts stay.")
    if room.headless:
        prompt += " " + _("The host's computer prints the new one.")
    return Option(title, then=confirm(prompt, title, ChangeCodes()))
