"""Naming a deputy, being one, and passing the evening to it."""

from typing import TYPE_CHECKING

from pan_lan.client.scene import Scene
from pan_lan.presentation.choices import DeputyChoice, LocalAction, TableChoice
from pan_lan.presentation.language import _
from pan_lan.presentation.questions.question import Option, Question, among_people, confirm
from pan_lan.presentation.words import hosts
from pan_lan.protocol.deputies import Applicant, check_word
from pan_lan.protocol.requests import Appoint, Dismiss, HandOver
from pan_lan.protocol.room import Room

if TYPE_CHECKING:
    from pan_lan.session.guest.deputy_status import DeputyStatus

Options = list[Option[TableChoice]]


def request(scene: Scene) -> Options:
    applicant = scene.room.applicant
    if not (applicant and scene.is_owner):
        return []
    title = _("{name} asks to be the deputy").format(name=applicant.name)
    return [Option(title, then=lambda: _answer(applicant))]


def hand_over(scene: Scene) -> Options:
    room = scene.room
    may_hand_over = scene.is_owner or (scene.gives_orders and room.headless)
    if room.deputy and may_hand_over:
        title = _("Hand over to {name}").format(name=room.deputy.name)
        is_ready = room.deputy.state == "in-step"
        why = _("the game goes on") if is_ready else hosts.copy_state(room.deputy)
        return [Option(title, HandOver() if is_ready else None, (why,))]
    return []


def for_the_host(scene: Scene) -> Options:
    room = scene.room
    who = room.deputy.name if room.deputy else _("none yet")
    option: Option[TableChoice] = Option(_("Deputy"), None, (who,), then=lambda: _whom(room))
    return [option] if scene.is_owner and scene.host_supports("deputy") else []


def for_a_laptop(scene: Scene, deputy_status: "DeputyStatus | None") -> Options:
    """`duty` is None on a phone."""
    if deputy_status is None or deputy_status.state == "hosting" or scene.is_owner:
        return []
    if deputy_status.state != "off":
        doing = _("asking the host") if deputy_status.state == "asking" else _("you are the deputy")
        return [Option(_("Stop keeping a copy"), DeputyChoice.STAND_DOWN, (doing,))]
    title = _("Keep a spare copy")
    if scene.me == scene.room.invited:
        return [Option(title, DeputyChoice.STAND_BY, (_("as the host asks"),))]
    if not (scene.gives_orders and scene.host_supports("deputy")):
        return []
    ways: Options = (
        [] if scene.room.headless else [Option(_("Ask the host"), DeputyChoice.STAND_BY)]
    )
    ways.append(Option(_("Type the deputy code"), DeputyChoice.TYPE_THE_CODE))
    prompt = _("This laptop would be the deputy, and could take over if the host's stopped.")
    return [Option(title, then=lambda: Question(prompt, ways))]


def offer_to_take_over(deputy_status: "DeputyStatus") -> Question[TableChoice]:
    """Nothing is highlighted, so that an Enter meant for a move takes nothing over."""
    turnout, title = deputy_status.turnout, _("Take over")
    count = _("The host is silent. Guests who can reach your laptop: {reached} of {present}.")
    prompt = count.format(reached=turnout.reached, present=turnout.present)
    option: Option[TableChoice] = Option(title, DeputyChoice.TAKE_OVER, (_("deals again"),), "y")
    if not turnout.is_most:
        warning = _(
            "Most guests cannot reach you. It may be your laptop that is cut off, while they play "
            "on. Look at the host's screen first."
        )
        option = Option(
            title, key="y", then=confirm(warning, _("Take over anyway"), DeputyChoice.TAKE_OVER)
        )
    return Question(prompt, [option], None, "take over")


def no_longer_the_host(room: Room) -> Question[TableChoice]:
    prompt = _("{name} now hosts the evening. You can play on as a guest, or shut the lid.")
    options: Options = [
        Option(_("Stay as a guest"), DeputyChoice.STAY),
        Option(_("Leave"), LocalAction.LEAVE),
    ]
    return Question(prompt.format(name=room.takeover.name if room.takeover else "?"), options)


def code_shown(code: str, address: str) -> Question[TableChoice]:
    prompt = _("Whoever has this code can see every card. On the other computer, run: {command}")
    return Question(prompt.format(command=hosts.standby_command(address, code)))


def _whom(room: Room) -> Question[TableChoice]:
    """One who is asked has still to agree, in their own menu."""
    named = room.owner, room.deputy and room.deputy.person
    options: Options = [
        Option(_("Ask {name}").format(name=p.name), Appoint(True, p.id))
        if p.id != room.invited
        else Option(_("Stop asking {name}").format(name=p.name), Appoint(False, p.id))
        for p in room.people
        if p.on_a_laptop and not p.away and p.id not in named
    ]
    options.append(Option(_("Show the deputy code"), DeputyChoice.SHOW_THE_CODE))
    if room.deputy:
        options.append(Option(_("Dismiss {name}").format(name=room.deputy.name), Dismiss()))
    prompt = _(
        "A deputy's laptop keeps a copy, and can take over if yours stops. It could see every "
        "card, so choose someone you trust."
    )
    if room.outdated_deputy:
        prompt = hosts.outdated_deputy(room.outdated_deputy)
    return among_people(prompt, options)


def _answer(applicant: Applicant) -> Question[TableChoice]:
    prompt = _("That computer could see every card, all evening. Does its screen show {word}?")
    options: Options = [
        Option(_("Yes, make it the deputy"), Appoint(True, key=applicant.key)),
        Option(_("No"), Appoint(False, key=applicant.key)),
    ]
    return Question(prompt.format(word=check_word(applicant.key)), options, len(options))
