"""Saved games in plain mode."""

from pan_lan.engine.record import Record
from pan_lan.ui.language import _
from pan_lan.ui.past.moments import moments
from pan_lan.ui.plain.console import Console
from pan_lan.ui.plain.telling import event_lines
from pan_lan.ui.words import terms


def print_replay(record: Record) -> None:
    console = Console()
    for name, hand in zip([*record.players, _("Ghost")], record.deal.hands, strict=False):
        console.say(terms.labelled(name, terms.listed(hand)))
    for game in moments(record):
        for told in game.log[-1:]:
            console.say(*event_lines(told, game.names))


def print_review(record: Record) -> None:
    from pan_lan.bots.review import review
    from pan_lan.ui.words.verdicts import findings

    console, judged = Console(), review(record)
    console.say(_("Chance to win, move by move"))
    for number, chances in enumerate(judged.chances):
        if number == 0 or chances != judged.chances[number - 1]:
            shares = zip(record.players, map(terms.percent, chances), strict=True)
            console.say(f"  {number}. " + ", ".join(" ".join(share) for share in shares))
    for title, text in findings(record, judged):
        console.say(title, *(f"  {row}" for row in text.splitlines()))
