"""Nothing raises, no game is dealt again without cause, and the evening ends."""

from math import inf

from tests.simulator import reading
from tests.simulator.checks.faults import LAG, Fault, spells

TAKEN_OVER = "{name} has taken over as the host. Any game that was under way is dealt again."
_NO_HOST = {"host lost", "host stopped", "hand-over"}


def nothing_raises(party):
    yield from (Fault("raises", str(error)) for error in party.errors)
    for computer in party.network.computers:
        person = party.person_at(computer)
        for process in (each for each in computer.processes if not each.was_killed):
            if process.crash:
                yield Fault("raises", process.crash, person)
            elif not process.ended.done() or process.ended.cancelled():
                yield Fault("raises", f"{process.words[0]} does not stop on Ctrl-C", person)
            elif process.problem and not _had_cause_to_stop(party, person, process):
                yield Fault("stops", f"{process.words[0]} stops: {process.problem}", person)


def games_are_dealt_once(party):
    for at, takeover in party.referee.takeovers:
        causes = spells(party, None, at - 2 * LAG, at)
        if takeover.dealt_again and causes.isdisjoint(("host lost", "host stopped")):
            yield Fault(
                "dealt-again", f"{takeover.name} takes over from a host that is well", at=at
            )
    if not any(takeover.dealt_again for _, takeover in party.referee.takeovers):
        for game in (game for game in party.referee.games.values() if game.was_dealt_again):
            yield Fault("dealt-again", f"game {game.number} is dealt again", at=game.begun_at)


def a_second_deal_is_explained(party, person):
    for game in party.referee.games.values():
        start, end = game.begun_at - LAG, game.begun_at + LAG
        was_there = spells(party, person, start - LAG, end) <= {"host lost", "host stopped"}
        if game.is_a_second_deal and person in game.players and was_there:
            told = (each for each in reading.new_texts(person) if start <= each[0].at <= end)
            if not any(reading.has([text], sight.language, TAKEN_OVER) for sight, text in told):
                yield Fault("told-why", "their game is dealt again, with no word why", person, end)


def the_evening_ends(party):
    """Unless everyone has left, for then a game is meant to wait."""
    if party.gave_up_at < inf and not all(person.is_in("left") for person in party.people):
        yield Fault("ends", "the evening never ends", party.people[0], party.gave_up_at)


def _had_cause_to_stop(party, person, process):
    """They were removed, or they came when there was no host to come to."""
    if person and person.is_in("removed"):
        return True
    return bool(spells(party, person, process.ended_at - LAG, process.ended_at) & _NO_HOST) or (
        process.ended_at > party.referee.over_at and person and person.is_in("not here yet")
    )
