"""Everyone's place in the evening, and what decided each tie."""

from hashlib import sha256
from typing import Final, NamedTuple

from pan_lan.host.scoring.points import in_the_final
from pan_lan.host.state.evening import Evening, Member, Score
from pan_lan.protocol.limits import MOST_PEOPLE
from pan_lan.protocol.room import PersonId
from pan_lan.protocol.standings import Standing, TieBreak

# With more of those who are no longer listed, a room of long names would not fit in a packet.
MOST_UNLISTED: Final = MOST_PEOPLE


class _Merit(NamedTuple):
    """More is better, and each field counts only among those who are level on the ones before."""

    has_played: bool
    has_played_enough: bool
    points: float
    wins: int
    rivals: int
    lot: int


def standings(evening: Evening) -> tuple[Standing, ...]:
    return _of_the_rounds(evening) if evening.in_rounds else _of_one_table(evening)


def champion(evening: Evening, rows: tuple[Standing, ...]) -> PersonId | None:
    """The winner of the final, or the leader of the rounds if nobody won one."""
    is_decided = evening.in_rounds and evening.phase == "over"
    return rows[0].person if is_decided and rows and rows[0].games else None


def _of_one_table(evening: Evening) -> tuple[Standing, ...]:
    """One table is played for wins, and those who are level on them share a place."""
    points = {score.person: score.points for score in evening.scores}
    players = [member for member in _entrants(evening) if member.games]
    players.sort(key=lambda player: (-player.wins, -points.get(player.id, 0)))
    wins = [player.wins for player in players]
    return tuple(
        Standing(
            p.id,
            p.name,
            wins.index(p.wins) + 1,
            points.get(p.id, 0),
            p.wins,
            p.games,
            team=evening.team_number(p),
        )
        for p in players
    )


def _of_the_rounds(evening: Evening) -> tuple[Standing, ...]:
    scores = {score.person: score for score in evening.scores} if evening.round else {}
    points = {person: score.points for person, score in scores.items()}
    entrants = [
        (member, scores.get(member.id) or Score(member.id))
        for member in _entrants(evening)
        if member.id in scores or (member.plays and evening.member(member.id))
    ]
    most_games = max((score.games for score in scores.values()), default=0)
    merits = {member.id: _merit(evening, score, points, most_games) for member, score in entrants}
    # Older hosts let someone with no games into the final, and their journals can be resumed.
    podium = [person for person in evening.podium if person in scores]
    honours = {person: rank for rank, person in enumerate(reversed(podium), 1)}
    entrants.sort(key=lambda e: (honours.get(e[0].id, 0), merits[e[0].id]), reverse=True)
    # A final that was never won gave nobody their place, which a guest takes the mark to mean.
    finalists = podium if evening.phase == "over" else evening.finalists
    has_a_score = evening.schedule.final_games > 1
    rows: list[Standing] = []
    for place, (member, score) in enumerate(entrants, 1):
        above = rows[-1].person if rows and rows[-1].person not in honours else None
        rows.append(
            Standing(
                member.id,
                member.name,
                place,
                score.points,
                score.wins,
                score.games,
                _rounds(evening, score),
                climb=score.place_before - place
                if score.place_before and not evening.seated
                else 0,
                tie=_tie(merits[above], merits[member.id]) if above else None,
                finalist=member.id in finalists,
                few_games=bool(score.games) and not merits[member.id].has_played_enough,
                team=evening.team_number(member),
                final=in_the_final(evening, member.id) if has_a_score and finalists else (),
            )
        )
    return tuple(rows)


def _entrants(evening: Evening) -> list[Member]:
    unlisted = sorted(evening.absent, key=lambda member: (-member.wins, -member.games))
    return [*evening.members, *unlisted[:MOST_UNLISTED]]


def _merit(evening: Evening, score: Score, points: dict[PersonId, int], most_games: int) -> _Merit:
    if not score.games:
        return _Merit(False, False, 0, 0, 0, -score.person)
    # Free play is ranked by points a game, which a lucky game or two would otherwise top.
    is_free_play = evening.arrangement.format == "free-play"
    is_enough = not is_free_play or 2 * score.games >= most_games
    merited = score.points / score.games if is_free_play else score.points
    rivals = sum(points.get(rival, 0) for rival, _ in score.met)
    # Drawn from the host's secret, so that nobody can foresee it and a restart keeps it.
    lot = sha256(b"pan-lan lots" + evening.secret + score.person.to_bytes(8)).digest()
    return _Merit(True, is_enough, merited, score.wins, rivals, int.from_bytes(lot[:8]))


def _tie(above: _Merit, below: _Merit) -> TieBreak | None:
    is_level = (above.has_played_enough, above.points) == (below.has_played_enough, below.points)
    if not (is_level and below.has_played):
        return None
    if above.wins != below.wins:
        return "wins"
    return "lots" if above.rivals == below.rivals else "rivals"


def _rounds(evening: Evening, score: Score) -> tuple[int | None, ...]:
    """A round that someone is still playing is not yet one that they missed."""
    if evening.arrangement.format != "tournament":
        return ()
    is_playing = score.person in evening.seated and not evening.finalists
    return score.rounds + (None,) * (evening.round - is_playing - len(score.rounds))
