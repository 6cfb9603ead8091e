"""A review, told in sentences."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from pan_lan.bots.review import Mistake, Review, moment_that_mattered
from pan_lan.engine import events
from pan_lan.engine.cards import Seat
from pan_lan.engine.record import Record, steps
from pan_lan.presentation.language import _, ngettext
from pan_lan.presentation.text import Section
from pan_lan.presentation.words.narration import move_name
from pan_lan.presentation.words.terms import labelled, percent

# As a part of an even share of the win. Less luck than this is not worth a word.
SOME_LUCK: Final = 0.25
MISTAKES_LISTED: Final = 3


class Remark(NamedTuple):
    title: str
    sentence: str
    move: int | None
    """Where it happened, counted from 1. The deal is 0."""


def story(record: Record, review: Review, seat: Seat | None) -> list[Remark]:
    """For that seat, or for a watcher: the key moment, another choice, and the luck.

    Only the second judges a choice, so that no choice is both praised and blamed.
    """
    if (key_move := moment_that_mattered(review, seat)) is None:
        return [Remark(_("Key moment"), _("Nothing much has happened in this game yet."), None)]
    what = _what_happened(record, key_move, seat)
    return [
        Remark(
            _("Key moment"), _("What mattered most was when {what}.").format(what=what), key_move
        ),
        Remark(_("The choice"), *_choice(record, review, seat)),
        Remark(_("The luck"), *_luck(record, review, seat, key_move)),
    ]


def findings(record: Record, review: Review) -> Iterator[Section]:
    rows = (labelled(name, _summary(review, seat)) for seat, name in enumerate(record.players))
    yield Section(_("Luck and choices"), "\n".join(rows))
    if worst := sorted(review.mistakes, key=lambda mistake: -mistake.cost)[:MISTAKES_LISTED]:
        odds = _("That would have raised the chance to win from {low} to {high}.")
        rows = (
            f"{_mistake(record, mistake, None)} "
            + odds.format(low=percent(mistake.played_worth), high=percent(mistake.better_worth))
            for mistake in worst
        )
        yield Section(_("The biggest mistakes"), "\n".join(rows))


def _what_happened(record: Record, move: int, seat: Seat | None) -> str:
    """Words to follow "when"."""
    if move == 0:
        return _("the cards were dealt")
    step = list(steps(record))[move - 1]
    match next(event for event in step.events if not isinstance(event, events.CardLaid)):
        case events.TrickShown(trick):
            who = trick.winner if trick.winner in step.after.board.seats else None
            yours, theirs = _("you took trick {number}"), _("{name} took trick {number}")
        case events.Pulled() | events.Spun() | events.Dared() as drew if drew.drew == "pan":
            who, yours, theirs = drew.seat, _("you turned the Pan"), _("{name} turned the Pan")
        case events.Pulled(who) | events.Spun(who) | events.Dared(who):
            yours, theirs = _("you got a click"), _("{name} got a click")
        case events.Stole(who):
            yours, theirs = _("you stole a card"), _("{name} stole a card")
        case _:
            who = step.entry.seat
            yours, theirs = _("you played it safe"), _("{name} played it safe")
    number = len(step.after.board.tricks)
    if not isinstance(who, int):
        return _("nobody took trick {number}").format(number=number)
    return (yours if who == seat else theirs).format(name=record.players[who], number=number)


def _choice(record: Record, review: Review, seat: Seat | None) -> tuple[str, int | None]:
    if mistakes := [each for each in review.mistakes if seat in (None, each.seat)]:
        worst = max(mistakes, key=lambda mistake: mistake.cost)
        return _mistake(record, worst, seat), worst.number
    if seat is None:
        return _("Nobody made a mistake."), None
    if good := [each for each in review.good_choices if each.seat == seat]:
        best = max(good, key=lambda choice: choice.gain)
        sentence = _("You made no mistake: you could {worse}, but you were right to {played}.")
        worse, played = (move_name(move, record.players) for move in (best.worse, best.played))
        return sentence.format(worse=worse, played=played), best.number
    return _("You made no choice that changed much."), None


def _mistake(record: Record, mistake: Mistake, seat: Seat | None) -> str:
    sentence = (
        _("You once chose to {played}, but it was better to {better}.")
        if mistake.seat == seat
        else _("{name} once chose to {played}, but it was better to {better}.")
    )
    played, better = (move_name(move, record.players) for move in (mistake.played, mistake.better))
    return sentence.format(name=record.players[mistake.seat], played=played, better=better)


def _luck(record: Record, review: Review, seat: Seat | None, key_move: int) -> tuple[str, int]:
    """Over the whole game, and the move that did most to make it so."""
    luckiest = max(range(len(record.players)), key=lambda each: review.accounts[each].luck)
    whose = luckiest if seat is None else seat
    strokes = sorted(
        (stroke[whose], move)
        for move, stroke in enumerate(review.strokes_of_luck)
        # A card laid face down brings none, and there is nothing to tell of it.
        if stroke[whose] or move == 0
    )
    worst, best = strokes[0][1], strokes[-1][1]
    if seat is None:
        sentence, move = _("{name} had the most luck, above all {when}."), best
    elif _fortune(review, seat) > 0:
        sentence, move = _("You were lucky, above all {when}."), best
    elif _fortune(review, seat) < 0:
        sentence, move = _("You were unlucky, above all {when}."), worst
    else:
        sentence, move = (
            _("You had about as much good luck as bad, and the best came {when}."),
            best,
        )
    when = _("when {what}").format(what=_what_happened(record, move, seat))
    if move == key_move:
        when = _("at the key moment")
    return sentence.format(name=record.players[whose], when=when), move


def _fortune(review: Review, seat: Seat) -> int:
    """1 for good luck, -1 for bad, and 0 for neither."""
    shares = review.accounts[seat].luck * len(review.accounts)
    return (shares > SOME_LUCK) - (shares < -SOME_LUCK)


def _summary(review: Review, seat: Seat) -> str:
    luck = {1: _("good luck"), 0: _("average luck"), -1: _("bad luck")}[_fortune(review, seat)]
    count = sum(mistake.seat == seat for mistake in review.mistakes)
    mistakes = ngettext("{count} mistake", "{count} mistakes", count).format(count=count)
    return f"{luck}, {mistakes if count else _('no mistake')}"
