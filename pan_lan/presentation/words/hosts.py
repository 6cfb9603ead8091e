"""Who runs the evening, told in sentences."""

from collections.abc import Iterator

from pan_lan.client.scene import Scene
from pan_lan.engine.cards import FEWEST_SEATS
from pan_lan.presentation.language import _
from pan_lan.presentation.questions.co_hosts import claimants
from pan_lan.presentation.words import terms
from pan_lan.protocol.deputies import Deputy, Takeover, check_word
from pan_lan.protocol.room import Room
from pan_lan.runtime.console.shell import command


def who_deals(room: Room) -> str:
    """What the next game or round waits for."""
    if not room.deals_itself:
        if room.headless:
            return _("Waiting for a co-host to deal.")
        return _("Waiting for the deal.") if room.rounds else _("Waiting for the host to deal.")
    if room.rounds is None:
        needed = FEWEST_SEATS if room.takeover and room.result else room.settings.seats
        if len(room.lineup) >= needed:
            return _("The next game starts by itself.")
        return _("The game starts once all {seats} seats are taken.").format(seats=needed)
    if room.rounds.final_is_next:
        return _("The final starts by itself.")
    if room.rounds.round:
        return _("The next round starts by itself.")
    return _("The first round starts once {players} players are here.").format(
        players=room.players_wanted
    )


def big_screen(address: str, web: str | None) -> str:
    how = f"{web}wall" if web else command(f"watch --wall {address}")
    return terms.labelled(_("Big screen"), how)


def stay_on_the_wifi() -> str:
    return _("Stay on this Wi-Fi, even if it has no internet.")


def standby_command(address: str, code: str) -> str:
    return command(f"host --standby {address} --code {code}")


def awaiting_approval(key: bytes) -> str:
    words = _("The host is asked to make this computer the deputy. Show them this: {word}")
    return words.format(word=check_word(key))


def copy_state(deputy: Deputy) -> str:
    late = {"behind": _("copy behind"), "lost": _("deputy out of reach")}
    return late.get(deputy.state, "")


def deputy_line(room: Room) -> str:
    if room.deputy is None or room.is_changing_hosts:
        return ""
    return terms.labelled(
        _("Deputy"), ", ".join(filter(None, [room.deputy.name, copy_state(room.deputy)]))
    )


def waiting_for_the_deputy(deputy: Deputy) -> str:
    words = _("The host is silent. Wait here: {name} can take over, and your seat is kept.")
    return words.format(name=deputy.name)


def outdated_deputy(name: str) -> str:
    words = _(
        "{name} cannot be the deputy: their pan-lan is too old for this evening. "
        "Ask them to upgrade."
    )
    return words.format(name=name)


def nudge(scene: Scene) -> str:
    """A tournament is long enough for a battery to run out."""
    room = scene.room
    is_a_tournament = room.rounds and room.rounds.arrangement.format == "tournament"
    if scene.is_owner and is_a_tournament and not (room.deputy or room.invited):
        return _("Choose a deputy in the menu, so that play goes on if this laptop stops.")
    return ""


def new_host(before: Room, room: Room) -> str:
    takeover = room.takeover
    return _told(takeover) if takeover and takeover != before.takeover else ""


def on_arrival(room: Room) -> str:
    """A phone that follows to the deputy's page starts afresh there, and has seen no change."""
    takeover = room.takeover
    is_news = takeover and takeover.dealt_again and takeover.games == room.games
    return _told(takeover) if takeover and is_news else ""


def _told(takeover: Takeover) -> str:
    if takeover.dealt_again:
        words = _("{name} has taken over as the host. Any game that was under way is dealt again.")
    else:
        words = _("{name} is the host, and play goes on.")
    return words.format(name=takeover.name)


def changes(before: Scene, scene: Scene) -> Iterator[str]:
    yield from _of_my_part(before, scene)
    yield from _of_the_deputy(before, scene)


def _of_the_deputy(before: Scene, scene: Scene) -> Iterator[str]:
    was, room = before.room, scene.room
    if scene.is_owner and room.applicant and room.applicant != was.applicant:
        yield _("{name} asks to be the deputy. Answer in the menu.").format(
            name=room.applicant.name
        )
    if scene.gives_orders and room.outdated_deputy not in ("", was.outdated_deputy):
        yield outdated_deputy(room.outdated_deputy)
    if room.invited and room.invited != was.invited and not was.applicant:
        if room.invited == scene.me:
            yield _("The host asks you to be the deputy. Choose Keep a spare copy in the menu.")
        elif scene.is_owner:
            words = _("{name} is asked, and has yet to choose Keep a spare copy in their menu.")
            yield words.format(name=room.name(room.invited))
    if room.deputy and not was.deputy and not room.is_changing_hosts:
        yield _("{name} is the deputy, and keeps a spare copy.").format(name=room.deputy.name)
    if was.is_changing_hosts and room.deputy and not room.is_changing_hosts:
        yield _("{name} did not answer, so the host stays the same.").format(name=room.deputy.name)


def _of_my_part(before: Scene, scene: Scene) -> Iterator[str]:
    """What has just happened to this person's seat and rights, or needs their answer."""
    was, now = before.myself, scene.myself
    if before.me and now and before.me != scene.me:
        if scene.is_owner or (scene.room.deputy and scene.room.person(before.me) and not now.plays):
            yield _("Your seat has moved. Keep this screen open: the evening needs it.")
        elif before.room.person(scene.me):
            yield _("You have your seat back, {name}.").format(name=now.name)
    elif was and now and now.claims != was.claims:
        is_asking = _("We have asked the host. You get the seat if they agree.")
        yield is_asking if now.claims else _("The host did not give you that seat.")
    if was and now and now.co_host != was.co_host and not (scene.is_owner or before.is_owner):
        is_promoted = _("You are a co-host. Your controls are in the menu.")
        yield is_promoted if now.co_host else _("You are no longer a co-host.")
    if was and now and (team := scene.room.team(now.team)) not in ("", before.room.team(was.team)):
        yield _("You play for {team}.").format(team=team)
    if was and now and was.id == now.id and was.name != now.name:
        yield _("You are now called {name}.").format(name=now.name)
    # The list also loses its oldest entry to each new removal, and then it is no shorter.
    if scene.gives_orders and len(scene.room.barred) < len(before.room.barred):
        for name in {each.name for each in before.room.barred if each not in scene.room.barred}:
            yield _("{name} may come back. Ask them to join again.").format(name=name)
    known = {(person.id, person.claims) for person in claimants(before)}
    for person in claimants(scene):
        if (person.id, person.claims) not in known:
            words = _("{name} says they are {seat}, on another device. Answer in the menu.")
            yield words.format(name=person.name, seat=scene.room.name(person.claims))


def lingering(awaited: list[str], seconds: float) -> str:
    words = _("Staying up to {seconds} s for whoever was away: {names}. Ctrl-C stops now.")
    return words.format(seconds=f"{seconds:g}", names=", ".join(awaited))
