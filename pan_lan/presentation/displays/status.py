"""What is said around a table: the clock in the corner, the caption, and passing notices."""

from collections.abc import Iterator
from math import ceil
from typing import Final

from pan_lan.client.scene import Scene
from pan_lan.presentation.displays.game import commentary
from pan_lan.presentation.language import _, explain
from pan_lan.presentation.page import Notice
from pan_lan.presentation.questions.table import Moment
from pan_lan.presentation.text import Line
from pan_lan.presentation.words import absence, evening, fairness, final, hosts, rounds, schedule
from pan_lan.protocol.epochs import ordinal
from pan_lan.protocol.refusals import refusal

HURRY_SECONDS: Final = 10


def title(scene: Scene, moment: Moment, solo: bool = False) -> str:
    deputy = scene.room.deputy
    lateness = hosts.copy_state(deputy) if deputy and moment != "podium" else ""
    return " · ".join(
        filter(None, [where_we_are(scene, moment, solo), schedule.expected_end(scene), lateness])
    )


def where_we_are(scene: Scene, moment: Moment, solo: bool = False) -> str:
    now = scene.room.rounds
    if now and moment in ("game", "result"):
        at_a_table = moment == "game" and not now.is_final
        return " · ".join([rounds.round_name(now), *[rounds.table_name(scene.table)] * at_a_table])
    whose = _("{name}'s evening") if now else _("Solo") if solo else _("{name}'s table")
    parts = [whose.format(name=scene.host_name)]
    if scene.game and moment != "lobby" and not now:
        parts.append(_("game {number}").format(number=ordinal(scene.game.number)))
    return " · ".join(parts)


def corner(scene: Scene, seconds_left: float | None) -> Line:
    if scene.adjourned:
        return Line(_("ON HOLD"), "alarm")
    if not scene.online:
        return Line(_("OFFLINE"), "alarm")
    if seconds_left is None:
        return Line()
    minutes, seconds = divmod(ceil(round(seconds_left, 1)), 60)
    return Line(f"{minutes}:{seconds:02}", "alarm" if seconds_left <= HURRY_SECONDS else "strong")


def caption(scene: Scene, moment: Moment, prompt: str) -> list[Line]:
    game, played = scene.game, Line(evening.played_for_me(scene), "muted")
    if scene.turned_away:
        return [Line(explain(refusal(scene.turned_away)), "bad")]
    if interruption := evening.interruption(scene):
        return [Line(interruption, "warning"), Line(prompt, "muted")]
    if scene.benched and moment != "podium":
        return [Line(prompt, "warning"), played]
    if moment == "podium" and (why := absence.who_missed_the_final(scene.room, scene.me)):
        return [Line(prompt, "strong"), Line(why, "muted")]
    if moment == "podium" and (ties := final.ties(scene.room.standings)):
        # A small screen has the podium's notes out of sight, and equal points need explaining.
        return [Line(prompt, "strong"), Line(ties[0], "muted")]
    if moment != "game" or game is None:
        return [Line(prompt, "strong")]
    aside = played if played.text else Line(final.score(scene.room.standings), "muted")
    if game.asked:
        return [Line(prompt, "call"), aside]
    hint = f"{evening.why_no_seat(scene)} {prompt}".strip()
    return [commentary(game), Line(hint, "muted") if hint else aside]


def seating(before: Scene, scene: Scene) -> Iterator[Notice]:
    ours, was_ours = scene.own_table, before.own_table
    if ours and ours.state != "over" and (not was_ours or ours.game != was_ours.game):
        stood_down = absence.who_missed_the_final(scene.room)
        yield Notice(f"{rounds.seating(scene)} {stood_down}".strip())


def notices(before: Scene, scene: Scene) -> Iterator[Notice]:
    if scene.refusal and scene.refusal != before.refusal and not scene.turned_away:
        yield Notice(explain(refusal(scene.refusal.reason)), "warning")
    if new_host := hosts.new_host(before.room, scene.room):
        yield Notice(new_host, "warning")
    yield from map(Notice, hosts.changes(before, scene))
    was, now = before.room.rounds, scene.room.dealt_rounds
    is_news = was and now and (was.ends_early, was.schedule) != (now.ends_early, now.schedule)
    if scene.gives_orders and is_news and now and now.ends_early:
        yield Notice(schedule.ends_early(), "warning")
    if scene.dropped_shuffles > before.dropped_shuffles:
        yield Notice(fairness.dropped_shuffles(scene.dropped_shuffles), "warning")
    if scene.host_misbehaves and not before.host_misbehaves:
        yield Notice(fairness.misbehaviour(), "lasting")
    for checked in scene.missed:
        if checked not in before.missed and checked.verdict == "rigged":
            yield Notice(fairness.rigged(), "lasting")
    if scene.myself and before.myself and scene.myself.muted != before.myself.muted:
        muted = _("The host has turned your chat off.")
        yield Notice(muted if scene.myself.muted else _("You can chat again."), "warning")
