"""How everyone stands: after a game, and at the end of the evening."""

from typing import NamedTuple

from pan_lan.client.scene import GameScene, Scene
from pan_lan.presentation.language import _
from pan_lan.presentation.text import Feed, Line
from pan_lan.presentation.words import (
    evening,
    fairness,
    final,
    schedule,
    scores,
    sharing,
    teams,
    terms,
)
from pan_lan.presentation.words import rounds as round_words
from pan_lan.presentation.words.scores import Rank
from pan_lan.presentation.words.teams import TeamScores
from pan_lan.protocol.rounds import Rounds
from pan_lan.protocol.standings import POINTS


class ResultDisplay(NamedTuple):
    title: str
    cheer: str
    standings: tuple[Rank, ...]
    notes: tuple[Line, ...]
    feed: Feed
    is_a_win: bool = True
    """Whether the cheer is for a winner."""
    teams: TeamScores | None = None


class PodiumDisplay(NamedTuple):
    title: str
    cheer: str
    """For the champion, where there is one."""
    steps: tuple[Rank, ...]
    """The best three, if they have earned anything."""
    standings: tuple[Rank, ...]
    """All the others."""
    awards: tuple[str, ...]
    notes: tuple[Line, ...]
    feed: Feed
    teams: TeamScores | None = None


class StandingsBox(NamedTuple):
    """It opens over any page."""

    standings: tuple[Rank, ...]
    teams: TeamScores | None
    notes: tuple[Line, ...]


def standings_box(scene: Scene) -> StandingsBox:
    room, ranks = scene.room, scores.ranks(scene.room, *scene.own_ids)
    notes = [
        schedule.when_it_ends(scene),
        final.score(room.standings),
        scores.why_some_are_last(room.standings),
    ]
    notes.append(scores.my_tie(room, scene.me) if ranks else _("No game has been played yet."))
    return StandingsBox(ranks, teams.scores(room), tuple(Line(n, "muted") for n in notes if n))


def result_display(scene: Scene, game: GameScene, feed: Feed, tally: str = "") -> ResultDisplay:
    room = scene.room
    next_game = Line(terms.labelled(_("Next game"), room.names(room.lineup)))
    notes = [next_game] * (set(room.lineup) != set(game.people))
    notes += [Line(tally, "strong")] * bool(tally)
    return ResultDisplay(
        _("Standings"),
        _cheer(game),
        scores.ranks(room, *scene.own_ids),
        (*notes, fairness.verdict(scene)),
        feed,
        teams=teams.scores(room),
    )


def round_display(scene: Scene, rounds: Rounds, feed: Feed) -> ResultDisplay:
    """Between one's own games at an evening of several tables."""
    room, game = scene.room, scene.game
    reasons = scores.why_some_are_last(room.standings), scores.my_tie(room, scene.me)
    notes = [Line(place, "good") for place in places_of_sharers(scene)]
    notes += [Line(reason, "muted") for reason in reasons]
    what_is_next = round_words.what_is_next(room, rounds), schedule.when_it_ends(scene)
    notes += [Line(" ".join(filter(None, what_is_next)), "strong")]
    notes += [fairness.verdict(scene)] if game and game.is_over else []
    return ResultDisplay(
        _("Standings"),
        round_cheer(scene, rounds),
        scores.ranks(room, *scene.own_ids),
        tuple(note for note in notes if note.text),
        feed,
        is_a_win=bool(scene.my_table and scene.my_table.winner == scene.me),
        teams=teams.scores(room),
    )


def round_cheer(scene: Scene, rounds: Rounds) -> str:
    """What the round gave this player; for a watcher, how the table in sight ended."""
    game = scene.game
    if place := _my_place(scene):
        return place
    has_shared_it = bool(game and game.shared_seats)
    if game and game.is_over and (rounds.phase == "playing" or rounds.is_final or has_shared_it):
        return _cheer(game)
    return round_words.round_name(rounds)


def places_of_sharers(scene: Scene) -> list[str]:
    """What the round gave each of those who share this device."""
    return [each for each in sharing.to_each(scene, _my_place) if each] if scene.sharers else []


def _my_place(scene: Scene) -> str:
    mine, rounds = scene.my_table, scene.room.rounds
    is_scored = mine and mine.state == "over" and rounds and not rounds.is_final
    if not (mine and is_scored and len(mine.people) in POINTS):
        return ""
    by_place = (*mine.living, *reversed(mine.out))
    place = next(n for n, person in enumerate(by_place) if person == scene.me)
    points = terms.points(POINTS[len(mine.people)][min(place, len(mine.people) - 1)])
    cheer = _("You win: {points}!") if place == 0 else _("Place {place} of {count}: {points}")
    return cheer.format(points=points, place=place + 1, count=len(mine.people))


def podium_display(scene: Scene, feed: Feed) -> PodiumDisplay:
    room, standings = scene.room, scores.ranks(scene.room, *scene.own_ids)
    steps = tuple(rank for rank in standings if rank.merit)[:3]
    if not (steps and (room.result or room.rounds)):
        ended = Line(_("The host has ended the evening."), "strong")
        return PodiumDisplay(_("Podium"), "", (), (), (), (ended,), feed)
    verdict, was_seated = fairness.verdict(scene), scene.game and scene.game.own_seats
    # That a watcher could not check the shuffle is no news to put under the champion.
    notes = [verdict] if was_seated or verdict.tone != "muted" else []
    if room.rounds:
        reasons = scores.what_gave_the_places(room), scores.my_tie(room, scene.me)
        notes[:0] = (Line(reason, "muted") for reason in reasons)
    elif room.result:
        # An evening can end with its last game, whose result is then shown nowhere else.
        last_game = _("{name} won the last game.").format(name=room.result.winner)
        notes.insert(0, Line(last_game, "muted"))
    awards, others = tuple(evening.awards(room)), standings[len(steps) :]
    said = tuple(note for note in notes if note.text)
    return PodiumDisplay(
        _("Podium"), evening.champion(scene), steps, others, awards, said, feed, teams.scores(room)
    )


def _cheer(game: GameScene) -> str:
    winner = game.board.order[0]
    return (
        _("You win!") if winner == game.seat else _("{name} wins!").format(name=game.names[winner])
    )
