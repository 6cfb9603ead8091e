from math import inf
from random import Random

import pytest

from pan_lan.client.verdict import Unseen
from pan_lan.host.deputy.standby import TAKE_OVER_AFTER
from pan_lan.host.deputy.vote import CALLING_FOR
from pan_lan.host.people.codes import deputy_code, host_code
from pan_lan.host.state.hosting import HandingOver, Hosting, Replaced
from pan_lan.host.state.presence import RETURN_SECONDS
from pan_lan.presentation.words.hosts import on_arrival
from pan_lan.protocol.epochs import ordinal
from pan_lan.protocol.requests import (
    Appoint,
    Dismiss,
    End,
    HandOver,
    OfferSeat,
    Remove,
    Say,
    SetFinal,
    SetTime,
    SplitTeams,
    Start,
)
from tests.support.deputies import Relay
from tests.support.rounds import tournament


@pytest.fixture
def party():
    """One game is over, and the second is at its barrel. The deputy has no screen."""
    party = Relay("Ana", "Sam", "Zoe", "Tom", turn_seconds=0)
    party.add_a_deputy()
    party.deal()
    party.play_until(lambda: party.results)
    party.guests[1].send(Say("again!"))
    party.deal()
    party.play_until(lambda: party.game.board.stage == "turn")
    party.wait(1)
    return party


def lose_the_copies(party):
    party.delays = lambda packet, sender, receiver: [] if "/deputy/" in packet.topic else [0]


def test_the_deputy_code_makes_a_deputy_whom_the_room_shows_and_the_host_code_does_not():
    party = Relay("Ana", "Sam")
    wrong = party.add_a_deputy(code=host_code(party.evening))
    assert wrong.denial == "code" and wrong.journal is None
    right = party.add_a_deputy(code=deputy_code(party.evening).lower())
    deputy = party.guests[1].scene.room.deputy
    assert (deputy.name, deputy.state, deputy.place) == ("Box", "in-step", right.place)
    assert party.add_a_deputy().denial == "taken"
    assert not any(party.evening.secret in packet.payload for packet in party.traffic)


def test_with_no_code_only_the_host_can_let_a_laptop_have_the_copy():
    party = Relay("Ana", "Sam")
    ana, sam, zoe = *party.guests, party.join("Zoe", code=host_code(party.evening))
    laptop = party.add_a_deputy(sam, code=None)
    applicant = ana.scene.room.applicant
    zoe.send(Appoint(True, key=applicant.key))
    party.wait(3)
    assert (applicant.name, zoe.refused, laptop.journal) == ("Sam", "not-owner", None)
    ana.send(Appoint(True, key=applicant.key))
    party.wait(1.1)
    assert laptop.journal and sam.scene.gives_orders and ana.scene.room.applicant is None
    zoe.send(Remove(sam.id))
    assert party.evening.deputy
    ana.send(Dismiss())
    party.wait(1.1)
    assert laptop.denial == "declined" and ana.scene.room.deputy is None


def test_an_applicant_who_is_declined_is_told():
    party = Relay("Ana")
    laptop, ana = party.add_a_deputy(code=None), party.guests[0]
    ana.send(Appoint(False, key=ana.scene.room.applicant.key))
    party.wait(1.1)
    assert (laptop.denial, laptop.journal, ana.scene.room.applicant) == ("declined", None, None)


def test_only_the_winning_move_waits_for_the_copy_and_a_second_at_most(party):
    ana, began = party.guests[0], party.now
    lose_the_copies(party)
    party.play_until(lambda: party.runner.withheld)
    assert party.now == began and ana.scene.game.board.stage != "over"
    party.until(lambda: ana.scene.game.board.stage == "over")
    assert party.now - began == pytest.approx(1, abs=0.01)
    assert ana.scene.room.deputy.state == "behind"
    party.delays = lambda *_: [0]
    party.wait(2)
    assert ana.scene.room.deputy.state == "in-step" and 2 in party.laptops[1].records


def test_a_hand_over_goes_on_at_the_same_card_and_the_old_host_plays_on(party):
    (ana, sam, *_), (old, new), board = party.guests, party.laptops, party.game.board
    controller = old.host.controller
    ana.send(HandOver())
    assert isinstance(controller.state, Replaced)
    assert party.leader is new and all(guest.broker is new for guest in party.guests)
    assert (sam.scene.game.number, sam.scene.game.board) == (2, board)
    assert not sam.scene.room.takeover.dealt_again and ana.scene.myself.co_host
    party.play_until(lambda: len(party.results) == 2)
    assert {guest.scene.checked.verdict for guest in party.guests} == {"fair"}
    assert not any(entry.auto for entry in party.record.entries)
    assert old.journal.phase == "handed-over"


def test_a_hand_over_that_the_deputy_does_not_answer_is_called_off(party):
    lose_the_copies(party)
    party.guests[0].send(HandOver())
    assert not any(guest.question for guest in party.guests)
    assert isinstance(party.host.controller.state, HandingOver)
    party.wait(3.1)
    assert party.host.controller.state == Hosting()
    party.play_until(lambda: len(party.results) == 2)
    assert party.leader is party.laptops[0] and not party.evening.epoch


def test_when_the_host_vanishes_the_guests_follow_and_its_game_is_dealt_again(party):
    (old, new), sam, began = party.laptops, party.guests[1], party.now
    before = sam.scene
    old.is_up = False
    party.until(lambda: new.host)
    assert TAKE_OVER_AFTER - 1 <= party.now - began <= TAKE_OVER_AFTER + 1
    party.wait(0.1)
    room, game = sam.scene.room, sam.scene.game
    assert room.takeover.dealt_again and (room.chat, room.standings) == (
        before.room.chat,
        before.room.standings,
    )
    assert (ordinal(game.number), game.people, game.board.tricks) == (2, before.game.people, ())
    party.play_until(lambda: len(party.results) == 2)
    assert sam.scene.checked.doubts == (Unseen(1),) and not sam.scene.dropped_shuffles
    assert sorted(map(ordinal, new.records)) == [1, 2]


def test_a_phone_hears_of_a_takeover_from_a_copy_whose_game_was_won_but_not_yet_scored(party):
    (old, new), sam = party.laptops, party.guests[1]

    def lose_the_copies_after_the_win(packet, sender, receiver):
        is_won = any(table.is_won for table in new.journal.tables)
        return [] if is_won and "/deputy/" in packet.topic else [0]

    party.delays = lose_the_copies_after_the_win
    party.play_until(lambda: len(party.results) == 2)
    assert new.journal.games_played == 1
    old.is_up = False
    party.until(lambda: new.host)
    party.wait(0.1)
    assert sam.scene.room.takeover.games == sam.scene.room.games == 2
    assert "Box has taken over" in on_arrival(sam.scene.room)


def test_a_host_that_wakes_learns_that_it_was_replaced_and_its_guest_follows(party):
    (old, new), ana = party.laptops, party.guests[0]
    old.is_up = False
    party.until(lambda: new.host)
    party.wait(2)
    old.is_up = True
    party.wait(2)
    assert old.journal.phase == "replaced" and ana.broker is new
    assert ana.scene.myself.games == 1 and ana.scene.gives_orders and not ana.scene.is_owner


def test_a_deputy_that_is_cut_off_with_a_minority_deposes_nobody(party):
    deputy = party.laptops[1]
    deputy.side = party.guests[1].side = 1
    party.wait(60)
    assert deputy.host is None and party.guests[0].scene.room.deputy.state == "lost"
    deputy.side = party.guests[1].side = 0
    party.wait(3)
    assert party.guests[1].scene.room.deputy.state == "in-step"


def scatter(party):
    """Nobody reaches anybody, as when the router is down."""
    for side, device in enumerate([*party.laptops, *party.guests]):
        device.side = side


def test_calls_that_come_as_an_outage_ends_depose_nobody(party):
    host, deputy = party.laptops
    scatter(party)
    party.wait(30)
    for guest in party.guests:
        guest.side = deputy.side
    party.wait(CALLING_FOR - 2)
    assert deputy.standby.turnout(party.now) == (3, 3)
    host.side = deputy.side
    party.wait(30)
    assert deputy.host is None and party.guests[1].scene.room.deputy.state == "in-step"


def test_a_break_in_the_calls_starts_the_count_again(party):
    deputy = party.laptops[1]
    for _ in range(3):
        scatter(party)
        party.wait(20)
        for guest in party.guests:
            guest.side = deputy.side
        party.wait(CALLING_FOR - 2)
        assert deputy.host is None
    party.wait(3)
    assert deputy.is_hosting


def test_a_deputy_takes_over_only_if_a_dial_begun_during_the_calls_has_failed(party, monkeypatch):
    host, deputy = party.laptops
    standby, began = deputy.standby, party.now
    note_a_lost_link = standby.note_a_lost_link
    monkeypatch.setattr(standby, "note_a_lost_link", lambda dialled_at: None)
    host.is_up = False
    party.wait(30)
    note_a_lost_link(began + 2)
    assert not standby.should_take_over(party.now)
    note_a_lost_link(party.now - 2)
    assert standby.should_take_over(party.now)


def test_a_replayed_call_does_not_count(party):
    deputy = party.laptops[1]
    captured = [packet for packet in party.traffic if packet.topic.endswith("/host")]
    party.wait(20)
    deputy.side = 1
    party.wait(TAKE_OVER_AFTER)
    for packet in captured:
        deputy.receive(deputy, packet)
    assert deputy.standby.turnout(party.now) == (0, 3)


def test_an_override_by_a_deputy_that_was_cut_off_does_not_drag_the_room_back(party):
    (host, deputy), sam = party.laptops, party.guests[1]
    deputy.side = sam.side = 1
    party.wait(6)
    deputy.take_over()
    party.wait(1)
    assert sam.broker is deputy
    deputy.side = sam.side = 0
    party.wait(3)
    assert host.is_hosting and deputy.journal.phase == "replaced"
    assert all(g.broker is host and g.scene.game.number == 2 for g in party.guests)


def test_a_headless_deputy_deals_on_with_seats_free_once_the_host_has_gone_home():
    party = Relay("Ana", "Sam", "Zoe", "Tom", turn_seconds=0)
    party.add_a_deputy()
    party.deal()
    party.play_until(lambda: party.results)
    party.wait(1)
    ana, party._unasked = party.guests[0], inf
    ana.send(HandOver())
    ana.leave()
    party.wait(RETURN_SECONDS - 5)
    assert not party.evening.seated, "whoever is slow to follow has time to come"
    party.play_until(lambda: len(party.results) == 2)
    assert sorted(party.results[-1].record.players) == ["Sam", "Tom", "Zoe"]


def test_a_deputy_that_slept_does_not_take_its_own_silence_for_the_hosts():
    party = Relay(headless=True)
    deputy = party.add_a_deputy()
    deputy.is_up = False
    party.wait(60)
    deputy.is_up = True
    party.wait(20)
    assert deputy.host is None


def test_a_host_that_handed_over_to_a_deputy_now_dead_can_take_the_evening_back(party):
    old, new = party.laptops
    party.guests[0].send(HandOver())
    party.wait(3)
    new.crash()
    old.resume()
    assert old.host.evening.epoch < new.journal.epoch
    assert old.host.evening.tables[0].game not in (0, 2)


def test_the_deputy_stands_down_with_the_results_when_the_evening_ends(party):
    party.guests[0].send(End())
    party.wait(1)
    assert party.laptops[1].standby is None and party.laptops[1].journal.phase == "over"


def test_a_copy_of_several_tables_travels_in_chunks_in_any_order(monkeypatch):
    monkeypatch.setattr("pan_lan.host.deputy.replicator.CHUNK_SIZE", 500)
    party = Relay(*"ABCDEFGH", seats=2, arrangement=tournament(2))
    party.guests[0].send(Start())
    dice = Random(0)
    party.delays = lambda packet, sender, receiver: [dice.uniform(0, 0.02)]
    deputy, tables = party.add_a_deputy(), party.evening.tables
    sizes = [len(packet.payload) for packet in party.traffic if "/deputy/" in packet.topic]
    assert len(sizes) > 5 and max(sizes) < 700
    party.guests[0].send(HandOver())
    party.wait(1)
    assert deputy.host.evening.tables == tables and all(g.question for g in party.guests)


def test_a_deputy_whose_seat_moves_to_a_phone_stays_and_can_still_take_over():
    party = Relay("Ana", "Sam")
    ana, sam = party.guests
    laptop, seat = party.add_a_deputy(sam), sam.id
    sam.send(OfferSeat())
    phone = party.join("Phone", code=sam.scene.codes.code)
    party.wait(3)
    ana.send(HandOver())
    assert laptop.is_hosting and sam.scene.is_owner and phone.id == seat


@pytest.mark.parametrize("guests", [(), ("Ana", "Sam")])
def test_a_deputy_that_was_never_told_who_is_there_takes_over_only_an_empty_room(guests):
    party = Relay(*guests, headless=True)
    party.delays = lambda packet, *_: (
        [0] * ("/deputy/" not in packet.topic or len(packet.payload) > 300)
    )
    deputy = party.add_a_deputy()
    deputy.side = 1
    party.wait(TAKE_OVER_AFTER + 2)
    assert deputy.journal and deputy.is_hosting == (not guests)


def test_a_hand_over_keeps_the_clock_the_teams_and_the_final():
    party = Relay("Ana", bots=3, pace="fast", teams=2, turn_seconds=0)
    ana = party.guests[0]
    for order in (SetTime(20), SetFinal(3)):
        ana.send(order)
    party.add_a_deputy()
    party.deal()
    party.wait(15)
    before = ana.scene
    ana.send(HandOver())
    party.until(lambda: ana.scene.room.takeover and ana.scene.ends_at)
    assert abs(ana.scene.ends_at - before.ends_at) < 3
    assert ana.scene.room.rounds.schedule == before.room.rounds.schedule
    assert ana.scene.room.standings == before.room.standings and ana.scene.room.teams


def test_a_deputy_that_would_drop_the_teams_is_dismissed_and_the_room_says_why(monkeypatch):
    monkeypatch.setattr("pan_lan.host.deputy.standby.OF_A_HOST", ())
    party = Relay("Ana", "Sam")
    ana, older = party.guests[0], party.add_a_deputy()
    assert ana.scene.room.deputy
    ana.send(SplitTeams(2))
    ana.send(HandOver())
    party.wait(2)
    assert older.denial == party.add_a_deputy().denial == "declined"
    room = ana.scene.room
    assert (room.deputy, room.takeover, room.outdated_deputy) == (None, None, "Box")
