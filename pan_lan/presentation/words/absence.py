"""Who is waited for, and what happened without someone, told in sentences."""

from collections.abc import Sequence
from typing import Final

from pan_lan.client.scene import Scene
from pan_lan.presentation.language import _, ngettext
from pan_lan.presentation.words import terms
from pan_lan.protocol.room import PersonId, Room
from pan_lan.protocol.standings import Standing

MOST_NAMED: Final = 4


def names(room: Room, people: Sequence[PersonId]) -> str:
    if len(people) <= MOST_NAMED:
        return terms.joined(map(room.name, people))
    named = people[: MOST_NAMED - 1]
    others = len(people) - len(named)
    return _("{names} and {count} others").format(names=room.names(named), count=others)


def who_is_awaited(room: Room) -> str:
    if not (room.rounds and (wait := room.rounds.wait)):
        return ""
    if room.rounds.has_no_round_left and not wait.is_held:
        return _("The final is waiting for {names}.").format(names=names(room, wait.people))
    return _("Waiting for {names} to come back.").format(names=names(room, wait.people))


def how_long(room: Room) -> str:
    if not (room.rounds and (wait := room.rounds.wait)):
        return ""
    if wait.anyone_may_end_it:
        return _("It has been two minutes, so anyone can choose to go on.")
    if wait.is_held:
        return _("Play goes on when most people are back. In two minutes, anyone can end the wait.")
    if room.rounds.is_final:
        return _("It waits one minute, and then a bot plays for them.")
    if room.rounds.final_is_next:
        return _("It waits one minute, and then the next best player takes the seat.")
    return _("The round starts in a few seconds.")


def cost_of_going_on(room: Room, people: Sequence[PersonId]) -> str:
    if room.rounds and room.rounds.is_final:
        return _("A bot will play for {names} until they are back.").format(
            names=names(room, people)
        )
    if not (room.rounds and room.rounds.final_is_next):
        sentence = ngettext(
            "{names} will miss this round.", "{names} will miss this round.", len(people)
        )
        return sentence.format(names=names(room, people))
    if finalists := [person for person in room.rounds.up_next if person in people]:
        sentence = ngettext(
            "{names} will lose their seat in the final.",
            "{names} will lose their seats in the final.",
            len(finalists),
        )
        return sentence.format(names=names(room, finalists))
    return _("All the finalists are here, so nobody loses a seat.")


def who_missed_the_final(room: Room, me: PersonId | None = None) -> str:
    missed = room.rounds.missed_the_final if room.rounds else ()
    if me in missed:
        return _("You were away when the final began, so you lost your seat in it.")
    return lost_their_seats(list(map(room.name, missed)))


def lost_their_seats(names: Sequence[str]) -> str:
    sentence = ngettext(
        "{names} was away, and lost their seat in the final.",
        "{names} were away, and lost their seats in the final.",
        len(names),
    )
    return sentence.format(names=terms.joined(names)) if names else ""


def while_you_were_away(before: Scene, scene: Scene, moves: str) -> str:
    """`before` is the last scene that they were there for, and `moves` what a bot last played."""
    return " ".join(filter(None, [_my_game(before, scene, moves), _missed_rounds(before, scene)]))


def _my_game(before: Scene, scene: Scene, moves: str) -> str:
    was, now = _my_row(before), _my_row(scene)
    if scene.room.dealt_rounds and now.games > was.games:
        sentence = _("While you were away, your game ended and you got {points}.")
        if scene.played_for_me != before.played_for_me:
            sentence = _("While you were away, a bot played for you and got {points}.")
        return sentence.format(points=terms.points(now.points - was.points))
    if moves and scene.played_for_me != before.played_for_me:
        return _("While you were away, a bot played for you: {moves}.").format(moves=moves)
    return ""


def _missed_rounds(before: Scene, scene: Scene) -> str:
    was, now = before.room.rounds, scene.room.rounds
    if not (was and now and scene.wants_a_seat):
        return ""
    if scene.me in now.missed_the_final and not was.is_final:
        return who_missed_the_final(scene.room, scene.me)
    missed = now.round - was.round - (_rounds_begun(scene) - _rounds_begun(before))
    sentence = ngettext(
        "{count} round was dealt without you.", "{count} rounds were dealt without you.", missed
    )
    return sentence.format(count=missed) if missed > 0 else ""


def _rounds_begun(scene: Scene) -> int:
    mine, rounds = scene.my_table, scene.room.dealt_rounds
    is_playing = bool(mine and mine.state != "over" and rounds and not rounds.is_final)
    return _my_row(scene).games + is_playing


def _my_row(scene: Scene) -> Standing:
    """Games at one table before the first round were a warm-up, and count for nothing."""
    rows = scene.room.standings if scene.room.dealt_rounds else ()
    return next((row for row in rows if row.person == scene.me), Standing(0, "", 1, 0, 0, 0))
