"""The points of a finished game, and who has now met whom."""

from collections import Counter

from msgspec.structs import replace

from pan_lan.host.state.evening import Evening, Score
from pan_lan.protocol.room import Lineup, PersonId
from pan_lan.protocol.standings import POINTS


def award(evening: Evening, places: Lineup) -> Evening:
    """`places` runs from the winner to the first one out. The final gives places and no points."""
    if evening.finalists:
        return _after_a_final_game(replace(evening, final_places=(*evening.final_places, places)))
    scores = {score.person: score for score in evening.scores}
    for person, points in zip(places, POINTS[len(places)], strict=True):
        scores[person] = _added(evening, scores.get(person) or Score(person), points, places)
    known = {member.id for member in evening.members + evening.absent + evening.barred}
    # Someone who was removed still counts in the tie-breaks of those who played them.
    rivals = {rival for s in scores.values() if s.person in known for rival, _ in s.met}
    kept = known | rivals
    return replace(evening, scores=tuple(s for s in scores.values() if s.person in kept))


def in_the_final(evening: Evening, person: PersonId) -> tuple[int, ...]:
    games = (places for places in evening.final_places if person in places)
    return tuple(POINTS[len(places)][places.index(person)] for places in games)


def _after_a_final_game(evening: Evening) -> Evening:
    """The finalists are in the order of the standings, which so decide a tie."""
    if len(evening.final_places) < evening.schedule.final_games:
        return evening
    podium = sorted(evening.finalists, key=lambda person: -sum(in_the_final(evening, person)))
    return replace(evening, podium=tuple(podium))


def _added(evening: Evening, score: Score, points: int, places: Lineup) -> Score:
    met, rounds = Counter[PersonId](dict(score.met)), score.rounds
    if evening.in_rounds:
        met.update(rival for rival in places if rival != score.person)
    if evening.arrangement.format == "tournament":
        rounds += (None,) * (evening.round - 1 - len(rounds)) + (points,)
    return replace(
        score,
        points=score.points + points,
        wins=score.wins + (score.person == places[0]),
        games=score.games + 1,
        rounds=rounds,
        met=tuple(met.items()),
    )
