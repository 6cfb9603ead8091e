"""What a host does for guests who share a device."""

from collections import Counter
from itertools import chain, combinations
from random import Random

import pytest

from pan_lan.host.rounds import placing, seating
from pan_lan.protocol.requests import Bye, Hurry, Remove
from tests.support import rounds
from tests.support.evenings import Party


def families(*sizes, arrangement=None, **more):
    """One device for each size. The first guest is the host."""
    party = Party(arrangement=arrangement or rounds.tournament(4), **more)
    devices = [
        [party.join(f"{chr(65 + device)}{n}", device=f"device {device}") for n in range(size)]
        for device, size in enumerate(sizes)
    ]
    return party, [[guest.id for guest in device] for device in devices]


def tables_of(people, tables):
    return {n for n, table in enumerate(tables) for person in people if person in table}


@pytest.mark.parametrize(
    ("sizes", "seats", "tables"),
    [
        ((3, 1, 1, 1, 1, 1), 6, [4, 4]),
        ((5, 1, 1, 1), 6, [3, 5]),
        ((3, 3, 2), 6, [3, 5]),
        ((3, 3, 3, 3), 4, [3, 3, 3, 3]),
        ((4, 4, 1), 6, [4, 5]),
    ],
)
def test_tables_are_fitted_round_those_who_share(sizes, seats, tables):
    party, devices = families(*sizes, seats=seats)
    assert sorted(party.guests[0].scene.room.rounds.next_sizes) == tables
    for _ in range(2):
        rounds.play_a_round(party)
        assert sorted(map(len, rounds.seating(party))) == tables
        assert all(len(tables_of(people, rounds.seating(party))) == 1 for people in devices)


def test_sharers_take_turns_to_sit_out_so_that_nobody_is_left_alone():
    party, (sharers, _alone) = families(4, 1, seats=4)
    sat_out = []
    for _ in range(4):
        (next_out,) = party.guests[0].scene.room.queue
        rounds.play_a_round(party)
        (table,) = rounds.seating(party)
        assert len(table) == 4 and next_out not in table
        sat_out.append(next_out)
    assert sorted(sat_out) == sharers


def test_couples_meet_other_couples():
    party, couples = families(2, 2, 2, 2, seats=4)
    met = Counter()
    for _ in range(3):
        rounds.play_a_round(party)
        for one, other in combinations(couples, 2):
            met[one[0], other[0]] += len(tables_of(one + other, rounds.seating(party))) == 1
    assert list(met.values()) == [1] * 6


def test_any_room_is_seated_by_the_rules():
    for seed in range(40):
        dice = Random(seed)
        sizes = [dice.choice([1, 1, 2, 3, 4, 6]) for _ in range(dice.randint(1, 5))]
        seats, bots, most = dice.randint(2, 6), dice.randint(0, 3), dice.choice([None, None, 2])
        plan = rounds.tournament(2, most)
        party, devices = families(*sizes, arrangement=plan, seats=seats, bots=bots)
        old = [party.join(f"Old {n}", features=()).id for n in range(dice.choice([0, 0, 2]))]
        planned = seating.plan(party.evening, party.host.controller.presence)
        if len(party.evening.members) == 1:
            continue
        tables = placing.place(party.evening, planned, dice)
        people = [[member.id for member in table] for table in tables]
        assert all(2 <= len(table) <= seats and any(m.key for m in table) for table in tables)
        assert all(len(tables_of(device, people)) <= 1 for device in devices)
        assert tables_of(old, people) <= {0} and len(tables) <= (most or 32)
        assert sorted(chain(*people)) == sorted(member.id for member in planned.seated)


@pytest.mark.parametrize(("sizes", "seconds"), [((1, 1), 10), ((2, 2), 20), ((5, 1), 30)])
def test_a_trick_lasts_as_long_as_passing_the_device_round(sizes, seconds):
    party, _devices = families(*sizes, turn_seconds=10)
    party.deal()
    assert party.runner.dealer.news(party.evening).closes_in == pytest.approx(1000 * seconds, 0.01)
    party.play_until(lambda: party.game.board.stage == "turn")
    assert party.runner.dealer.news(party.evening).closes_in == pytest.approx(10_000, 0.01)


def test_a_hurried_table_gives_sharers_no_longer():
    party, _devices = families(3, 1, turn_seconds=10)
    party.deal()
    party.guests[0].send(Hurry(1))
    assert party.runner.dealer.news(party.evening).closes_in == pytest.approx(3000, 0.01)


def test_only_the_first_on_a_device_needs_the_password():
    party = Party("Ana", password="swordfish")
    party.join("Sam", password="swordfish", device="kitchen")
    assert party.join("Léa", device="kitchen").id
    assert party.join("Tom", device="hall").refused == "password"


def test_a_device_that_starts_afresh_is_told_who_still_plays_on_it():
    party = Party("Host")
    ana, lea, tom, _zoe = (party.join(n, device="kitchen") for n in ("Ana", "Léa", "Tom", "Zoé"))
    lea.rename("Lili")
    tom.send(Bye(others_stay=True))
    tom.running = False
    party.crash()
    party.resume()
    ana.restart()
    party.until(lambda: ana.id)
    assert ana.client.admission.sharers == ("Léa", "Zoé")

    party.until(lambda: party.guests[0].scene.online)
    party.guests[0].send(Remove(ana.id))
    ana.restart()
    party.until(lambda: ana.refused)
    assert ana.client.admission.sharers == ("Léa", "Zoé")
