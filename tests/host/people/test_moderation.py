"""Removing and muting hold for a person, whether they play or watch."""

import pytest

from pan_lan.protocol.requests import React, Readmit, Remove, Rename, Say
from tests.support.evenings import Party
from tests.support.rounds import crowd, play_a_round


@pytest.fixture
def party():
    party = Party("Ana")
    party.join("Troll", laptop="grey")
    return party


def said(party):
    return [line.text for line in party.evening.chat]


@pytest.mark.parametrize("name", ["Troll", "troll", "Ogre"])
def test_a_removed_player_cannot_watch_under_any_name_that_they_had(party, name):
    ana, troll = party.guests
    troll.rename("Ogre")
    ana.send(Remove(troll.id))
    party.crash()
    party.resume()
    assert party.join(name, plays=False, laptop="grey").client.turned_away == "removed"


def test_another_name_or_another_laptop_is_another_person(party):
    ana, troll = party.guests
    ana.send(Remove(troll.id))
    assert party.join("Sam", laptop="grey").id and party.join("Troll", laptop="blue").id


@pytest.mark.parametrize("still_there", [False, True])
def test_the_key_that_they_watched_with_is_removed_too(party, still_there):
    ana, troll = party.guests
    watcher = party.join("Troll", plays=False, laptop="grey")
    if not still_there:
        watcher.leave()
        party.wait(2)
    ana.send(Remove(troll.id))
    watcher.restart()
    party.wait(0)
    assert watcher.client.turned_away == "removed"


def test_two_who_play_on_one_laptop_under_one_name_are_removed_one_by_one(party):
    ana, troll = party.guests
    other = party.join("Troll", laptop="grey")
    ana.send(Remove(troll.id))
    party.wait(3)
    assert other.scene.myself and not other.scene.turned_away


def test_a_muted_player_plays_but_cannot_talk_until_unmuted(party):
    ana, troll = party.guests
    ana.mute(troll.id, True)
    troll.send(Say("boo"))
    troll.send(React("laugh"))
    troll.rename("Ana smells")
    assert (troll.refused, said(party)) == ("muted", [])
    assert troll.scene.myself.muted and troll.scene.myself.name == "Troll"
    party.deal()
    assert not any(entry.auto for entry in party.finish().record.entries)
    ana.mute(troll.id, False)
    troll.send(Say("sorry"))
    assert said(party) == ["sorry"]


def test_neither_leaving_nor_watching_lifts_a_mute(party):
    ana, troll = party.guests
    ana.mute(troll.id, True)
    troll.leave()
    party.wait(2)
    party.join("Troll", plays=False, laptop="grey").send(Say("boo"))
    troll.restart()
    party.wait(0)
    troll.send(Say("boo"))
    assert said(party) == [] and troll.refused == "muted"


def test_a_released_guest_is_muted_with_a_reason_that_it_knows(party):
    ana, sam = party.guests[0], party.join("Sam", features=())
    ana.mute(sam.id, True)
    sam.send(Say("boo"))
    assert (sam.refused, said(party)) == ("illegal", [])


def test_the_owner_cannot_be_muted(party):
    ana = party.guests[0]
    ana.mute(ana.id, True)
    assert not ana.scene.myself.muted


def test_a_removal_is_undone_with_its_points_even_after_a_resume():
    party = crowd(5)
    host, sam = party.guests[0], party.join("Sam", laptop="sam's")
    standings = play_a_round(party).standings
    host.send(Remove(sam.id))
    party.crash()
    party.resume()
    party.wait(3)
    assert sam.client.turned_away == "removed"
    host.send(Readmit(host.scene.room.barred[0].id))
    assert host.scene.room.standings == standings and not host.scene.room.barred
    sam.restart()
    party.wait(1)
    assert sam.id in host.scene.room.rounds.up_next


def test_the_name_that_the_host_gives_stands_until_the_guest_types_another():
    party = Party("Ana", "Sam")
    ana, sam = party.guests
    sam.rename("Rude")
    ana.send(Rename(sam.id, "ana"))
    party.wait(5)
    assert sam.scene.myself.name == "ana 2"
    sam.rename("Samuel")
    assert sam.scene.myself.name == "Samuel"
