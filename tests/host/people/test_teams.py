from collections import Counter

import pytest

from pan_lan.protocol.limits import MOST_TEAMS
from pan_lan.protocol.requests import Assign, JoinTeam, NameTeam, SplitTeams
from tests.support.evenings import Party
from tests.support.rounds import crowd, play_a_round, seating, tournament

thorough = pytest.mark.thorough


def teams(party):
    room = party.guests[0].scene.room
    return {person.name: room.team(person.team) for person in room.people}


def test_names_match_as_peoples_do_and_a_hello_undoes_no_later_choice():
    party = Party("Ana")
    sam = party.join("Sam", team="Ventes \x1b[2Jé")
    party.join("Zoe", team="VENTES [2JE")
    assert party.evening.teams == ("Ventes [2Jé",)
    party.guests[0].send(Assign(sam.id, "IT"))
    party.wait(5)
    assert teams(party) == {"Ana": "", "Sam": "IT", "Zoe": "Ventes [2Jé"}


def test_a_guest_who_has_played_for_a_team_is_moved_by_the_host_alone():
    party = crowd(4)
    host, sam = party.guests[:2]
    sam.send(JoinTeam("Sales"))
    sam.send(JoinTeam("IT"))
    revision = play_a_round(party).revision
    sam.send(JoinTeam("Sales"))
    assert sam.refused == "not-owner" and teams(party)["Guest 2"] == "IT"
    host.send(Assign(sam.id, "Sales"))
    assert teams(party)["Guest 2"] == "Sales" and host.scene.room.revision > revision


def test_a_muted_guest_names_no_team_and_there_are_sixteen_at_most():
    party = Party("Ana", "Sam")
    ana, sam = party.guests
    ana.mute(sam.id, True)
    sam.send(JoinTeam("Rude"))
    for number in range(MOST_TEAMS + 1):
        ana.send(NameTeam("", f"Team {number}"))
    assert (sam.refused, ana.refused, len(party.evening.teams)) == ("muted", "no-team", MOST_TEAMS)


def test_each_deal_spreads_those_who_have_no_team_and_evens_out_those_who_chose():
    party = crowd(5, teams=3, bots=2)
    for name in ("Sam", "Zoe"):
        party.join(name, team="Sales")
    play_a_round(party)
    assert Counter(teams(party).values()) == {"Sales": 3, "Lions": 3, "Pandas": 3}
    party.join("Late")
    party.deal()
    assert teams(party)["Late"] and party.read_journal().teams == ("Sales", "Lions", "Pandas")


def test_teams_are_renamed_merged_and_broken_up():
    party = crowd(6)
    host = party.guests[0]
    host.send(SplitTeams(3))
    host.send(NameTeam("Lions", "Sales"))
    host.send(NameTeam("Pandas", "sales"))
    assert Counter(teams(party).values()) == {"Sales": 4, "Cobras": 2}
    play_a_round(party)
    assert party.evening.teams == ("Sales", "Cobras")
    host.send(SplitTeams(0))
    room = play_a_round(party)
    assert not (room.teams or any(row.team for row in room.standings))


@pytest.mark.parametrize(
    ("people", "count", "most"),
    [(8, 4, 1), pytest.param(14, 4, 1, marks=thorough), pytest.param(16, 2, 2, marks=thorough)],
)
def test_team_mates_sit_apart_in_every_round(people, count, most):
    party = crowd(people, tournament(3), teams=count)
    for _ in range(3):
        room = play_a_round(party)
        for table in seating(party):
            assert max(Counter(room.person(p).team for p in table).values()) <= most
