"""An evening that runs by the clock. The simulator measures how close to its time it ends."""

from msgspec.structs import replace

from pan_lan.host.rounds.timekeeper import LONGEST_BREAK
from pan_lan.protocol.limits import MOST_ROUNDS
from pan_lan.protocol.requests import AddTime, Arrange, Hold, Pause, SetFinal, SetTime, Start
from pan_lan.protocol.rounds import Schedule
from tests.support.evenings import Party
from tests.support.rounds import tournament


def timed(minutes, final_games=1, pace="normal"):
    """Ana gives the orders, and four bots play."""
    party = Party(bots=4, level="cautious", pace=pace)
    ana = party.join("Ana", plays=False)
    ana.send(SetTime(minutes))
    ana.send(SetFinal(final_games))
    return party, ana


def rounds(guest):
    return guest.scene.room.rounds


def minutes_left(guest):
    return (guest.scene.ends_at - guest.party.now) / 60


def first_break(party):
    party.deal()
    party.until(lambda: not party.evening.seated)


def test_it_deals_by_itself_and_ends_near_its_time_with_a_final():
    party, ana = timed(12)
    assert ana.scene.ends_at is None and 2 < rounds(ana).arrangement.rounds < 6
    ana.send(Start())
    assert round(minutes_left(ana)) == 12
    party.until(lambda: ana.scene.room.over, 20 * 60)
    assert abs(party.now / 60 - 12) < 3 and party.results[-1].is_final


def test_one_minute_still_gives_a_round_and_with_no_final_it_is_called_the_last():
    party, ana = timed(1, final_games=0)
    party.deal()
    assert ana.scene.room.last_deal and not rounds(ana).final_is_next
    party.until(lambda: ana.scene.room.over)
    assert [result.is_final for result in party.results] == [False]
    assert ana.scene.room.name(ana.scene.room.champion) == party.results[0].winner


def test_the_clock_runs_through_a_pause_and_stops_while_the_evening_is_adjourned():
    party, ana = timed(30)
    party.deal()
    ana.send(Pause(True))
    party.wait(130)
    assert round(minutes_left(ana)) == 28
    party.adjourn()
    party.wait(300)
    party.resume()
    party.wait(6)
    assert abs(minutes_left(ana) * 60 - (30 * 60 - 136)) < 3


def test_time_is_added_to_the_end_on_show_and_taking_it_off_brings_the_final():
    party, ana = timed(30)
    first_break(party)
    planned, left = rounds(ana).arrangement.rounds, minutes_left(ana)
    ana.send(AddTime(15))
    assert round(minutes_left(ana) - left) == 15 and rounds(ana).arrangement.rounds > planned + 3
    ana.send(AddTime(-60))
    assert rounds(ana).final_is_next and minutes_left(ana) < 4
    ana.send(AddTime(15))
    assert not rounds(ana).final_is_next and 15 < minutes_left(ana) < 19


def test_orders_that_count_in_rounds_as_an_older_co_hosts_do_keep_the_clock_and_the_final():
    party, ana = timed(30, final_games=3)
    first_break(party)
    planned = rounds(ana).arrangement
    ana.send(Arrange(replace(planned, rounds=planned.rounds + 1)))
    assert (
        rounds(ana).arrangement.rounds == planned.rounds + 1 and rounds(ana).schedule.minutes > 30
    )
    ana.send(Arrange(replace(planned, rounds=1)))
    party.until(lambda: party.evening.seated)
    assert rounds(ana).final_game == 1 and rounds(ana).schedule.final_games == 3


def test_an_evening_that_thirty_rounds_cannot_fill_says_so_beforehand():
    party, ana = timed(60)
    assert not rounds(ana).ends_early
    ana.send(SetTime(240))
    assert rounds(ana).ends_early and rounds(ana).arrangement.rounds == MOST_ROUNDS
    party.deal()
    assert 100 < minutes_left(ana) < 140
    ana.send(SetTime(20))
    assert ana.refused == "illegal"


def test_the_breaks_grow_where_thirty_short_rounds_would_leave_time_over():
    party, ana = timed(110)
    assert not rounds(ana).ends_early
    first_break(party)
    assert 30 < ana.scene_maker.seconds_left(party.now) <= LONGEST_BREAK


def test_choosing_rounds_in_the_lobby_turns_the_clock_off():
    _party, ana = timed(60, final_games=2)
    ana.send(Arrange(tournament(3)))
    assert (rounds(ana).arrangement.rounds, rounds(ana).schedule) == (3, Schedule(0, 2))


def test_a_host_with_a_screen_holds_the_countdown_and_starts_it_afresh():
    party, ana = timed(60)
    first_break(party)
    party.wait(10)
    ana.send(Hold(True))
    party.wait(40)
    assert not party.evening.seated and ana.scene_maker.seconds_left(party.now) is None
    ana.send(Hold(False))
    assert 13 < ana.scene_maker.seconds_left(party.now) <= 15
    party.wait(16)
    assert party.evening.round == 2
