"""A final of several games, or of none."""

from collections import Counter

import pytest

from pan_lan.engine.record import replay
from pan_lan.protocol.requests import Configure, End, Remove, SetFinal
from pan_lan.protocol.room import Settings
from pan_lan.protocol.rounds import Schedule
from tests.support.rounds import crowd, guest_of, play_a_round, tournament


def before_the_final(games, people=6, seed=0):
    party = crowd(people, tournament(1), schedule=Schedule(final_games=games), seed=seed)
    return party, [row.person for row in play_a_round(party).standings]


def after_one_game(games=3):
    """At the normal pace from here, so that there is a break."""
    party, _order = before_the_final(games)
    party.deal()
    party.play_until(lambda: len(party.game.board.living) == 2)
    party.guests[0].send(Configure(Settings(pace="normal")))
    party.finish_round()
    return party, [guest_of(party, p) for p in party.evening.finalists if p != party.guests[0].id]


def finish(party):
    party.play_until(lambda: party.guests[0].scene.room.over)
    return party.guests[0].scene.room


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.thorough) for n in range(1, 8))]
)
def test_the_points_of_its_games_give_the_top_places_and_the_standings_break_a_tie(seed):
    party, order = before_the_final(2, seed=seed)
    party.deal()
    room, points = finish(party), Counter()
    for result in (finals := party.results[1:]):
        out = replay(result.record).board.eliminated
        points.update({result.people[seat]: 4 * n for n, seat in enumerate(out)})
        points.update(dict.fromkeys(set(result.people) - {result.people[s] for s in out}, 12))
    assert [result.is_final for result in finals] == [True, True]
    expected = sorted(order[:4], key=lambda person: -points[person]) + order[4:]
    assert [row.person for row in room.standings] == expected and room.champion == expected[0]
    assert [sum(row.final) for row in room.standings] == [points[person] for person in expected]
    assert {row.games for row in room.standings} == {1}


def test_with_no_final_the_standings_give_the_places():
    party, order = before_the_final(0)
    room = party.guests[0].scene.room
    assert room.over and room.champion == order[0] and len(party.results) == 1


def test_a_finalist_who_leaves_or_is_removed_gets_a_stand_in_and_the_score_survives_a_crash():
    party, (leaver, removed, *_) = after_one_game()
    leaver.leave()
    party.guests[0].send(Remove(removed.id))
    party.crash()
    party.resume()
    party.guests[0].send(Configure(Settings(pace="instant")))
    room = finish(party)
    assert [result.people for result in party.results[1:]] == [party.evening.finalists] * 3
    scored = {row.person: len(row.final) for row in room.standings if row.final}
    assert scored == dict.fromkeys(set(party.evening.finalists) - {removed.id}, 3)


def test_the_next_game_waits_a_minute_for_a_finalist_and_not_for_those_who_watch():
    party, (sleeper, *_) = after_one_game()
    watchers = [g for g in party.guests[1:] if g.id not in party.evening.finalists]
    for guest in (sleeper, *watchers):
        guest.connected = False
    party.wait(70)
    wait = party.guests[0].scene.room.rounds.wait
    assert (wait.people, wait.is_held) == ((sleeper.id,), False)
    party.wait(10)
    assert sleeper.id in party.evening.seated


def test_a_final_that_is_cut_short_gives_nobody_their_place_and_cannot_be_changed():
    party, _finalists = after_one_game()
    host = party.guests[0]
    assert host.scene.room.rounds.phase == "playing", "or 0.2.0 reads these out as the last"
    host.send(SetFinal(1))
    assert host.refused == "illegal"
    host.send(End())
    rows = host.scene.room.standings
    assert not any(row.final or row.finalist for row in rows) and rows[0].points == 12
