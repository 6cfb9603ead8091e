"""What is within reach at any moment: the bottom line, the menu, and the way out."""

from dataclasses import replace
from typing import TYPE_CHECKING

from pan_lan.client.scene import Scene
from pan_lan.presentation.choices import LocalAction, TableChoice
from pan_lan.presentation.language import _
from pan_lan.presentation.questions import (
    co_hosts,
    deputy,
    hosting,
    pastimes,
    rounds,
    sharing,
    teams,
)
from pan_lan.presentation.questions.host_menu import host_menu
from pan_lan.presentation.questions.preferences import preferences_option
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.presentation.questions.table import Moment
from pan_lan.protocol.requests import End
from pan_lan.store.preferences import Preferences

if TYPE_CHECKING:
    from pan_lan.session.guest.deputy_status import DeputyStatus


def shortcuts(scene: Scene, moment: Moment) -> list[Option[TableChoice]]:
    may_pause = scene.gives_orders and moment == "game"
    return [
        Option(_("Rules"), LocalAction.RULES, key="?"),
        *[pastimes.chat()] * (moment != "podium"),
        *[Option(_("Tables"), LocalAction.WATCH, key="w")] * bool(rounds.other_tables(scene)),
        *[replace(hosting.pause(scene.room), minor=True)] * may_pause,
        Option(_("Menu"), LocalAction.MENU, key="m"),
        Option(_("Leave"), LocalAction.QUIT, key="q"),
    ]


def menu(
    scene: Scene,
    solo: bool,
    preferences: Preferences,
    deputy_status: "DeputyStatus | None" = None,
    may_review: bool = False,
) -> list[Option[TableChoice]]:
    return [
        *_actions(scene, solo, deputy_status),
        *_review(scene) * may_review,
        preferences_option(preferences),
    ]


def _actions(
    scene: Scene, solo: bool, deputy_status: "DeputyStatus | None"
) -> list[Option[TableChoice]]:
    room = scene.room
    if room.over or scene.adjourned:
        return [pastimes.standings()] * (not solo)
    if solo:
        seats = pastimes.seat(scene) if scene.sharers else []
        return [hosting.pause(room), hosting.configure(room), *seats, hosting.end()]
    options: list[Option[TableChoice]] = [
        Option(_("React"), then=lambda: Question(_("React"), pastimes.reactions())),
        *pastimes.seat(scene),
        *_rename(scene),
    ]
    options += teams.my_team(scene)
    options += [*co_hosts.type_a_code(scene), *co_hosts.another_device(scene)]
    options += sharing.comings_and_goings(scene)
    on_top = deputy.for_a_laptop(scene, deputy_status)
    if scene.may_guess and (game := scene.game):
        on_top.insert(0, Option(_("Guess the winner"), then=lambda: pastimes.guess(scene, game)))
    if scene.gives_orders:
        return host_menu(scene, on_top, as_a_guest=options)
    return [*on_top, *options, pastimes.standings()]


@sharing.personal
def _review(scene: Scene) -> list[Option[TableChoice]]:
    return [Option(_("Review the last game"), LocalAction.REVIEW, key="v")]


@sharing.personal
def _rename(scene: Scene) -> list[Option[TableChoice]]:
    myself = scene.myself
    if not (myself and scene.host_supports("rename") and not myself.muted):
        return []
    return [Option(_("Your name"), LocalAction.RENAME, (myself.next_name or myself.name,), "n")]


def leaving(scene: Scene, solo: bool) -> Question[TableChoice]:
    """What to ask before leaving. A way to stay comes after it."""
    return replace(_ways_to_leave(scene, solo), way_out=_("Stay"))


def _ways_to_leave(scene: Scene, solo: bool) -> Question[TableChoice]:
    leave: list[Option[TableChoice]] = [Option(_("Leave"), LocalAction.LEAVE, key="q")]
    if solo:
        return Question(_("Leave the table?"), leave, 0, "leaving")
    if scene.is_owner:
        options: list[Option[TableChoice]] = [
            Option(_("Stop for now"), LocalAction.LEAVE, (_("resume it later"),), "q"),
            Option(_("End the evening"), End(), (_("and show who won"),), "e"),
        ]
        prompt = _("You are the host: the others cannot play without you.")
        if (successor := scene.room.deputy) and successor.state == "in-step":
            options[0] = Option(_("Hand over and leave"), LocalAction.LEAVE, (), "q")
            prompt = _("The others can play on, with {name} as the host.").format(
                name=successor.name
            )
        return Question(prompt, options, len(options), "leaving")
    game = scene.game
    if scene.adjourned:
        prompt = _("You can come back later.")
    elif game and not game.is_over and game.is_still_in:
        prompt = _("The others play on, and a bot plays for you. You can come back later.")
    else:
        prompt = _("The others can play on. You can come back later.")
    if one_leaves := sharing.one_leaves(scene):
        leave = [replace(leave[0], title=_("We all leave")), *one_leaves]
    return Question(prompt, leave, 0, "leaving")
