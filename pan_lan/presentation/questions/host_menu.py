"""The menu of whoever gives orders: what this moment may call for, and the rest in groups."""

from pan_lan.client.scene import Scene
from pan_lan.presentation.choices import Show, TableChoice
from pan_lan.presentation.language import _
from pan_lan.presentation.questions import (
    co_hosts,
    deputy,
    hosting,
    pastimes,
    rounds,
    schedule,
    teams,
)
from pan_lan.presentation.questions.question import Option, Question

Options = list[Option[TableChoice]]


def host_menu(scene: Scene, on_top: Options, as_a_guest: Options) -> Options:
    """The two lists are what any guest could do. Only the second goes in a group."""
    room = scene.room
    newcomers: Options = [Option(_("Invite people"), Show.INVITATION), *teams.for_the_host(room)]
    is_gathering = not (room.games or room.dealt_rounds or scene.game)
    pressing = newcomers if is_gathering else _during_play(scene)
    people = _people(scene) + ([] if is_gathering else newcomers)
    setup = _setup(scene) + ([hosting.pause(room)] if is_gathering else [])
    return [
        *co_hosts.claims(scene),
        *deputy.request(scene),
        *pressing,
        *on_top,
        pastimes.standings(),
        _group(_("People"), _("rename, mute, remove…"), people),
        _group(_("The evening"), _("settings, lock, deputy…"), setup),
        _group(_("You"), _("name, seat, device…"), as_a_guest),
        *deputy.hand_over(scene),
        hosting.end(),
    ]


def _during_play(scene: Scene) -> Options:
    room = scene.room
    options: Options = [hosting.pause(room)]
    if room.rounds:
        options += [*rounds.hurry(room, room.rounds), *schedule.change_of_plan(room.rounds)]
    return options


def _people(scene: Scene) -> Options:
    room = scene.room
    options: Options = [rounds.who_plays(room)] if room.rounds else []
    options += [hosting.rename(room)] * scene.host_supports("guest-list")
    options += [hosting.mute(room, scene.me), hosting.remove(room, scene.me)]
    return [*options, *hosting.readmit(room), *co_hosts.co_hosts(scene)]


def _setup(scene: Scene) -> Options:
    room = scene.room
    options: Options = [hosting.configure(room), *schedule.final(room)]
    if room.rounds and not room.dealt_rounds:
        options += schedule.change_of_plan(room.rounds)
    return [*options, *co_hosts.hold(room), hosting.lock(room), *deputy.for_the_host(scene)]


def _group(title: str, examples: str, options: Options) -> Option[TableChoice]:
    return Option(title, None, (examples,), then=lambda: Question(title, options))
