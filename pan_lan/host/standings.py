"""What a finished game adds to the evening."""

from collections.abc import Callable, Iterator

from pan_lan.engine.cards import Seat
from pan_lan.engine.events import Stole, TrickShown
from pan_lan.engine.record import Step, steps
from pan_lan.engine.tricks import is_upset
from pan_lan.host.evening import Evening, Member, Sitting, Tally
from pan_lan.protocol.room import Award, Prize, Result

_MERITS: dict[Prize, Callable[[Member], float]] = {
    "luckiest": lambda member: member.tally.luck,
    "boldest": lambda member: member.tally.nerve,
    "thief": lambda member: member.tally.thefts,
    "mouse": lambda member: member.tally.upsets,
    "oracle": lambda member: member.right_guesses,
}


def score(evening: Evening, sitting: Sitting, winner: Seat) -> None:
    players = [evening.member(person) for person in sitting.people]
    tallies = [player.tally if player else Tally() for player in players]
    for step in steps(sitting.record):
        _tally(tallies, step)
    for seat, player in enumerate(players):
        if player:
            player.games += 1
            player.turns += 1
            player.wins += seat == winner
            player.last_game = sitting.number
    for member in evening.members:
        member.right_guesses += member.guess == winner
    record = sitting.record
    evening.result = Result(sitting.number, sitting.people, record.players[winner], record)


def awards(evening: Evening) -> Iterator[Award]:
    """Each prize goes to whoever earned it most, and to nobody if nobody did."""
    for prize, merit in _MERITS.items():
        best = max(evening.members, key=merit, default=None)
        if best and merit(best) > 0:
            yield Award(prize, best.id)


def _tally(tallies: list[Tally], step: Step) -> None:
    entry = step.entry
    if entry.drew:
        view = step.before.view(entry.seat)
        risk = view.risk(entry.move)
        # Luck is the Pans that were due and did not come. Nerve is risk that could be avoided.
        tallies[entry.seat].luck += risk - (entry.drew == "pan")
        safest = min(view.risk(offer.move) for offer in view.offers() if offer.move)
        tallies[entry.seat].nerve += risk - safest
    for event in step.events:
        if isinstance(event, Stole):
            tallies[event.seat].thefts += 1
        elif isinstance(event, TrickShown) and isinstance(event.trick.winner, int):
            tallies[event.trick.winner].upsets += is_upset(event.trick.cards)
