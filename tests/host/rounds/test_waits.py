"""Who is seated and who is waited for, when phones sleep and the router drops."""

from math import inf

import pytest
from msgspec.structs import replace

from pan_lan.host.rounds.round_clock import BREAK_SECONDS
from pan_lan.host.state.presence import GONE_AFTER
from pan_lan.protocol.limits import ANYONE_GOES_ON_AFTER, AWAY_AFTER, FINAL_WAITS
from pan_lan.protocol.requests import Arrange, Configure, Pause, Start
from pan_lan.protocol.rounds import Wait
from tests.support.rounds import crowd, guest_of, play_a_round, tournament


def evening_of(people, rounds=1, **more):
    return crowd(people, tournament(rounds), pace="fast", **more)


def fall_asleep(*guests):
    for guest in guests:
        guest.connected = False
    guests[0].party.wait(AWAY_AFTER + 1)


def wake(*guests):
    for guest in guests:
        guest.connected = True
    guests[0].party.wait(2.5)


def wait_of(party):
    return party.guests[0].scene.room.rounds.wait


def ids(*guests):
    return tuple(guest.id for guest in guests)


def a_finalist(party):
    """Not the host, whose screen these tests look at."""
    up_next = party.guests[0].scene.room.rounds.up_next
    return guest_of(party, next(person for person in up_next if person != party.guests[0].id))


def test_someone_who_is_away_is_seated_with_no_games_and_holds_up_nobody():
    party = evening_of(4)
    sleeper = party.guests[3]
    fall_asleep(sleeper)
    party.wait(300)
    dealt_at = party.now
    party.deal()
    assert sleeper.id in party.evening.seated and party.now == dealt_at
    party.wait(2)
    assert [entry.auto for entry in party.record.entries] == ["stand-in"]
    wake(sleeper)
    assert len(sleeper.scene.played_for_me) == 1


def test_whoever_slept_through_a_game_is_not_seated_until_they_return_even_after_a_resume():
    party = evening_of(4, rounds=3)
    sleeper = party.guests[3]
    fall_asleep(sleeper)
    play_a_round(party)
    party.crash()
    party.resume()
    party.wait(10)
    assert sleeper.id not in play_a_round(party).rounds.tables[0].people
    wake(sleeper)
    assert sleeper.id in play_a_round(party).rounds.tables[0].people


@pytest.mark.thorough
def test_fifteen_minutes_of_silence_end_a_claim_but_not_in_a_pause_or_an_empty_room():
    party = evening_of(3)
    ana, sam, sleeper = party.guests
    fall_asleep(sleeper, sam)
    party.wait(GONE_AFTER)
    wake(sam)
    ana.send(Pause(True))
    party.wait(GONE_AFTER)
    ana.send(Pause(False))
    party.wait(GONE_AFTER - 30)
    assert sleeper.id in ana.scene.room.rounds.up_next
    party.wait(30)
    assert ana.scene.room.rounds.up_next == ids(ana, sam)


@pytest.mark.parametrize("rounds", [1, 2])
def test_an_outage_in_a_break_changes_nobodys_seat_whoever_is_back_first(rounds):
    party = evening_of(8, rounds, unasked=inf)
    up_next = set(play_a_round(party).rounds.up_next)
    fall_asleep(*party.guests)
    party.wait(BREAK_SECONDS + FINAL_WAITS)
    for guest in sorted(party.guests, key=lambda guest: guest.id in up_next):
        assert not party.evening.seated
        guest.connected = True
        party.wait(0.7)
    party.until(lambda: party.playing)
    assert party.evening.seated == up_next and all(party.record.proof.contributions)


def test_a_held_deal_names_who_is_awaited_and_any_guest_may_end_it_after_two_minutes():
    party = evening_of(4)
    ana, sam, *sleepers = party.guests
    fall_asleep(*sleepers)
    party.wait(ANYONE_GOES_ON_AFTER)
    assert wait_of(party) is None
    ana.send(Start())
    assert wait_of(party) == Wait(ids(*sleepers), is_held=True)
    party.wait(ANYONE_GOES_ON_AFTER - 2)
    sam.send(Start(ids(*sleepers)))
    assert sam.refused == "not-owner" and not party.evening.seated
    party.wait(3)
    assert wait_of(party).anyone_may_end_it
    sam.send(Start(ids(*sleepers)))
    assert party.evening.seated == set(ids(ana, sam))
    party.finish_round()
    party.deal()
    assert party.evening.finalists


def test_going_on_costs_nothing_to_someone_who_has_just_come_back():
    party = evening_of(4)
    ana, _sam, quick, slow = party.guests
    fall_asleep(quick, slow)
    ana.send(Start())
    wake(quick)
    ana.send(Start(ids(quick, slow)))
    assert quick.id in party.evening.seated and slow.id not in party.evening.seated


def test_the_final_waits_for_a_finalist_and_is_dealt_as_soon_as_they_are_back():
    party = evening_of(8)
    earned = play_a_round(party).rounds.up_next
    fall_asleep(sleeper := a_finalist(party))
    party.guests[0].send(Start())
    party.wait(FINAL_WAITS - 10)
    assert wait_of(party) == Wait(ids(sleeper))
    assert party.guests[0].scene_maker.seconds_left(party.now) == pytest.approx(10, abs=0.1)
    wake(sleeper)
    assert party.evening.finalists == earned and not party.evening.missed_the_final


def test_after_a_minute_in_all_the_seat_goes_to_the_next_best_who_is_here():
    party = evening_of(10)
    ana = party.guests[0]
    best = [guest_of(party, row.person) for row in play_a_round(party).standings]
    sleepers = [a_finalist(party), *[guest for guest in best[4:] if guest is not ana][:1]]
    others = [guest for guest in best if guest not in (ana, *sleepers)]
    fall_asleep(*sleepers)
    ana.send(Start())
    party.wait(FINAL_WAITS / 2)
    fall_asleep(*others)
    party.wait(100)
    wake(*others)
    party.wait(FINAL_WAITS / 2 - AWAY_AFTER - 4)
    assert not party.evening.seated
    party.wait(6)
    assert party.evening.finalists == ids(*(g for g in best if g not in sleepers))[:4]
    assert ana.scene.room.rounds.missed_the_final == ids(sleepers[0])


def test_the_final_waits_for_someone_who_slept_through_the_last_round():
    party = evening_of(3, rounds=2)
    ana = party.guests[0]
    play_a_round(party)
    fall_asleep(sleeper := party.guests[2])
    play_a_round(party)
    party.guests[1].want_to_play(False)
    ana.send(Start())
    assert wait_of(party) == Wait(ids(sleeper))
    wake(sleeper)
    assert set(party.evening.finalists) == set(ids(ana, sleeper))


def test_a_change_of_plan_calls_off_the_wait():
    party = evening_of(8)
    ana = party.guests[0]
    play_a_round(party)
    fall_asleep(a_finalist(party))
    ana.send(Start())
    ana.send(Arrange(tournament(2)))
    party.wait(FINAL_WAITS + 1)
    assert wait_of(party) is None and not party.evening.seated


@pytest.mark.parametrize("why_not", ["they said goodbye", "the pace is instant"])
def test_nobody_is_waited_for_if(why_not):
    party = evening_of(8)
    ana = party.guests[0]
    play_a_round(party)
    finalist = a_finalist(party)
    if why_not == "they said goodbye":
        finalist.leave()
    else:
        fall_asleep(finalist)
        ana.send(Configure(replace(party.evening.settings, pace="instant")))
    ana.send(Start())
    assert len(party.evening.finalists) == 4 and finalist.id not in party.evening.finalists


def test_players_counts_only_those_who_are_here_and_the_round_seats_the_away_too():
    party = evening_of(3, players=4)
    fall_asleep(party.guests[2])
    party.join("Four")
    assert not party.evening.seated
    party.join("Five")
    assert len(party.evening.seated) == 5


def test_a_newcomer_to_an_empty_room_is_no_finalist():
    party = evening_of(2, bots=2, level="bold", unasked=inf)
    play_a_round(party)
    for guest in list(party.guests):
        guest.leave()
    newcomer = party.join("Late")
    party.until(lambda: party.evening.finalists)
    assert newcomer.id not in party.evening.finalists


def test_someone_who_wakes_is_not_told_of_a_wait_that_has_ended_meanwhile():
    party = evening_of(7)
    play_a_round(party)
    fall_asleep(finalist := a_finalist(party))
    party.guests[0].send(Start())
    sleeper = next(guest for guest in party.guests[1:] if guest is not finalist)
    assert sleeper.scene.room.rounds.wait
    fall_asleep(sleeper)
    party.until(lambda: party.evening.finalists)
    since = len(sleeper.scenes)
    party.delays = lambda packet, _, to: [] if packet.topic.endswith("/room") else [0]
    wake(sleeper)
    shown = [scene.room.rounds for _, scene in sleeper.scenes[since:] if scene.online]
    assert shown[-1].is_final and not any(rounds.wait for rounds in shown)
