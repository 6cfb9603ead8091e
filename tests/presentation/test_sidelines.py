"""What is said and offered to those who are not playing just now."""

import pytest

from pan_lan.presentation.displays.sheet import sheet
from pan_lan.presentation.displays.standings import podium_display
from pan_lan.presentation.displays.wall import wall_display, who_is_next
from pan_lan.presentation.narrator import Narrator
from pan_lan.presentation.report import Report
from pan_lan.protocol.requests import End, Pause, Remove
from pan_lan.session.results_file import results_of
from tests.support import nights
from tests.support.evenings import Party
from tests.support.pages import menu, notices, page, titles, viewer_of
from tests.support.rounds import FREE_PLAY

EIGHT = nights.OFFICE[:8]
TOO_LATE = "It is too late to get a seat. You can watch, and guess who wins."


def caption(viewer):
    return " ".join(line.text for line in page(viewer).caption)


def the_last_round():
    party = nights.after_rounds(names=EIGHT).party
    party.deal()
    return party


def the_final():
    return nights.final(EIGHT).party


def the_last_game_of_one_table():
    party = Party("Ana", "Sam", games=1, pace="normal")
    party.deal()
    return party


def the_last_games_of_free_play():
    party = Party(*EIGHT, games=2, arrangement=FREE_PLAY, pace="normal")
    party.deal()
    return party


@pytest.mark.parametrize(
    "moment", [the_last_round, the_final, the_last_game_of_one_table, the_last_games_of_free_play]
)
async def test_someone_who_comes_after_the_last_deal_is_told_so_and_what_they_can_do(moment):
    late = moment().join("Late")
    late.party.wait(1)
    async with viewer_of(late) as viewer:
        assert TOO_LATE in caption(viewer)
    assert TOO_LATE in Narrator().lines(late.scene)


def test_the_wall_promises_no_game_after_the_last():
    assert (
        who_is_next(the_last_game_of_one_table().guests[0].scene.room) == "This is the last game."
    )
    room = the_last_games_of_free_play().guests[0].scene.room
    assert who_is_next(room) == "This is the last round."


async def test_a_watcher_is_told_during_a_game_that_they_are_watching():
    watcher = the_last_round().join("Papy", plays=False)
    watcher.party.wait(1)
    async with viewer_of(watcher) as viewer:
        assert "You are watching." in caption(viewer)


@pytest.mark.parametrize("moment", [the_last_round, the_final])
def test_an_evening_that_is_ended_before_its_final_is_won_says_that_points_decided(moment):
    me = moment().guests[0]
    me.send(End())
    me.party.wait(5)
    notes = [note.text for note in podium_display(me.scene, ()).notes]
    assert notes[0] == "The evening ended before anyone won the final, so points gave the places."
    results = results_of("evening", "Kitchen", me.scene.room)
    assert not any(score.finalist for score in results.players)
    assert sheet(Report([results])).notes[-1].startswith("The evening ended before anyone won")


async def test_no_guess_is_offered_during_a_pause_and_it_is_again_afterwards():
    out = nights.out_early()
    host = out.party.guests[0]
    async with viewer_of(out) as viewer:
        favourite = titles(viewer)[0]
        assert favourite in out.scene.game.names and out is not host
        host.send(Pause(True))
        assert favourite not in titles(viewer) and not out.scene.may_guess
        assert caption(viewer) == "The host has paused the game."
        host.send(Pause(False))
        assert favourite in titles(viewer)


async def test_a_reaction_that_cannot_reach_the_host_is_answered():
    party = Party("Ana", "Sam")
    sam = party.guests[1]
    async with viewer_of(sam) as viewer:
        sam.connected = False
        party.wait(6)
        menu(viewer, "React", "Bravo!")
        assert "That was not sent" in notices(viewer)


async def test_the_podium_offers_no_chat():
    async with viewer_of(nights.crowned(EIGHT)) as viewer:
        shown = page(viewer)
    assert [button.key for button in (*shown.shortcuts, *shown.unlisted)] == ["?", "m", "q"]
    assert not shown.body.feed.when_empty


def test_a_removed_guest_keeps_their_name_on_the_wall_until_the_next_round():
    party = nights.arranged(2, EIGHT).party
    (wall,) = (guest for guest in party.guests if guest.hello.wall)
    party.deal()
    party.guests[0].send(Remove(party.guests[1].id))

    def chairs():
        party.wait(2)
        tables = wall_display(wall.scene, None, (), 0).tables
        return {chair.name for table in tables for chair in table.chairs}

    assert chairs() == {*EIGHT} - {"Evan"} | {"Evan (removed)"}
    party.finish_round()
    assert "Evan (removed)" in chairs()
    party.deal()
    assert chairs() == {*EIGHT} - {"Evan"} and not wall.scene.room.removed


async def test_a_removed_guest_is_marked_so_at_their_table():
    party = Party("Ana", "Sam", "Zoe", pace="normal")
    party.deal()
    party.guests[0].send(Remove(party.guests[1].id))
    async with viewer_of(party.guests[2]) as viewer:
        tags = {row.name: row.tag for row in page(viewer).body.players.rows}
    assert tags["Sam"] == "removed"
