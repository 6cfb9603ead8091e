"""Choosing how long a tournament lasts and what its final is, and changing that as it goes."""

from typing import Final

from msgspec.structs import replace

from pan_lan.presentation.language import _
from pan_lan.presentation.questions.question import Option, Question, confirm
from pan_lan.presentation.words import schedule as words
from pan_lan.protocol.limits import MOST_FINAL_GAMES, MOST_ROUNDS
from pan_lan.protocol.requests import AddTime, Arrange, Order, SetFinal, SetTime
from pan_lan.protocol.room import Room
from pan_lan.protocol.rounds import Rounds
from pan_lan.protocol.table_sizes import BEST_SIZE

_MINUTES_OFFERED: Final = (15, 30, 45, 60, 90, 120)
_USUAL_MINUTES: Final = 60
_CHANGES_OFFERED: Final = (5, 15, -5, -15)

Options = list[Option[Order]]


def by_the_clock(room: Room) -> Options:
    if "schedule" not in room.features or room.settings.seats < BEST_SIZE:
        return []
    lengths = [Option(words.minutes(count), SetTime(count)) for count in _MINUTES_OFFERED]
    prompt = _("How long do you have? You can add or take off time later.")
    question = Question(prompt, lengths, _MINUTES_OFFERED.index(_USUAL_MINUTES))
    return [Option(_("By the clock"), None, (_("say how long"),), then=lambda: question)]


def final(room: Room) -> Options:
    rounds = room.rounds
    if not (rounds and rounds.arrangement.format == "tournament" and "schedule" in room.features):
        return []
    now = rounds.schedule.final_games
    options: Options = [Option(words.final(n), SetFinal(n)) for n in range(MOST_FINAL_GAMES + 1)]
    if rounds.has_no_round_left and rounds.phase == "break":
        ends_it = confirm(_("This ends it for everyone."), _("End the evening"), SetFinal(0))
        options[0] = Option(words.final(0), then=ends_it)
    question = Question(_("How long is the final? More games leave less to luck."), options, now)
    option = Option(_("The final"), None, (words.final(now),), then=lambda: question)
    return [] if rounds.is_final else [option]


def change_of_plan(rounds: Rounds) -> Options:
    """For a tournament that runs late or early."""
    planned = rounds.arrangement
    if planned.format != "tournament" or rounds.is_final:
        return []
    options = _stop_the_rounds(rounds) if rounds.round and not rounds.has_no_round_left else []
    if rounds.schedule.minutes:
        options.append(_time(rounds))
    elif rounds.round and (longer := planned.rounds + 1) <= MOST_ROUNDS:
        add = Arrange(replace(planned, rounds=longer))
        options.append(Option(_("Add a round"), add, (_("{count} in all").format(count=longer),)))
    return options


def _stop_the_rounds(rounds: Rounds) -> Options:
    order = Arrange(replace(rounds.arrangement, rounds=rounds.round))
    if rounds.schedule.final_games:
        return [Option(_("Final next"), order, (_("no more rounds"),))]
    # In a break this would end the evening, which has an option that asks first.
    return [Option(_("Make this the last round"), order)] if rounds.phase == "playing" else []


def _time(rounds: Rounds) -> Option[Order]:
    def change(minutes: int) -> Option[Order]:
        title = _("Add {minutes}") if minutes > 0 else _("Take off {minutes}")
        return Option(title.format(minutes=words.minutes(abs(minutes))), AddTime(minutes))

    length = words.minutes(rounds.schedule.minutes)
    prompt = _("The evening is set to last {minutes}.").format(minutes=length)
    question = Question(prompt, list(map(change, _CHANGES_OFFERED)), len(_CHANGES_OFFERED))
    return Option(_("More or less time"), None, (length,), then=lambda: question)
