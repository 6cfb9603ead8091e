"""The clock, the final, teams and a large room, through pages and picks alone."""

import re
from pathlib import Path

from pan_lan.presentation.presenters.phone import PhonePresenter
from pan_lan.protocol.requests import Arrange
from pan_lan.protocol.rounds import Schedule
from tests.support import nights
from tests.support.evenings import Party
from tests.support.pages import menu, notices, page, pick, titles, viewer_of
from tests.support.rounds import crowd, play_a_round, tournament


def write(viewer, text):
    page(viewer)
    viewer.stack[-1].write(text)


def saved_page(viewer):
    return Path(page(viewer).asked.prompt.removeprefix("Saved as ")).read_text("utf-8")


def notes(viewer):
    return " ".join(line.text for line in page(viewer).body.notes)


async def test_a_host_sets_the_time_and_the_final_and_holds_the_countdown_with_one_key():
    party = Party("Ana", bots=6, pace="fast")
    party.guests[0].send(Arrange(tournament(2)))
    async with viewer_of(party.guests[0]) as ana:
        pick(ana, "Format", "By the clock", "30 minutes", "Format", "The final", "3 games")
        assert re.match(
            r"30 minutes: about \d+ rounds and a final of 3", page(ana).body.plan[0].text
        )
        pick(ana, "Deal round 1")
        party.finish_round()
        assert re.fullmatch(r"Round 1 · ends about \d+:\d\d", page(ana).heading.title)
        assert page(ana).heading.corner.text
        (hold,) = (button for button in page(ana).asked.buttons if button.key == "h")
        pick(ana, hold.title, "More or less time", "Add 15 minutes")
        assert not page(ana).heading.corner.text and party.evening.schedule == Schedule(45, 3)


async def test_a_longer_final_shows_its_running_score_and_the_podium_says_what_decided_it():
    party = crowd(6, tournament(1), schedule=Schedule(final_games=2), teams=2)
    play_a_round(party)
    async with viewer_of(party.guests[0]) as ana:
        party.deal()
        party.play_until(lambda: party.evening.final_places and party.playing)
        assert page(ana).heading.title == "The final, game 2 of 2"
        assert f"final: {party.results[-1].winner} (12), " in page(ana).caption[-1].text
        party.play_until(lambda: party.guests[0].scene.room.over)
        podium, said = page(ana).body, notes(ana)
        assert f"gave the top places. Points in the final: {podium.steps[0].name} (" in said
        pick(ana, "Save the results", "A web page")
        saved = saved_page(ana)
    assert all(award in saved for award in podium.awards) and podium.notes[0].text in saved
    assert podium.awards[0].startswith("Best team") and len(podium.teams.entries) == 2


async def test_the_host_names_a_team_and_a_phone_is_then_offered_it():
    party = crowd(3)
    async with (
        viewer_of(party.guests[0]) as ana,
        viewer_of(party.guests[1], kind=PhonePresenter) as sam,
    ):
        assert "Your team" not in titles(sam)
        menu(ana, "Teams", "New team")
        write(ana, "Sales")
        pick(ana, "OK")
        pick(sam, "Your team", "Sales")
        assert "You play for Sales." in notices(sam)
        menu(ana, "Teams", "Put someone in a team", "Guest 3", "Sales")
        assert "Sales: Guest 2, Guest 3" in page(sam).body.others


async def test_a_long_list_is_searched_and_a_guest_is_renamed_removed_and_let_back_in():
    party = nights.arranged().party
    async with viewer_of(party.guests[0]) as ana:
        menu(ana, "People", "Rename")
        write(ana, "ZOE")
        assert titles(ana) == ["Zoé", "Back"] and page(ana).asked.highlighted == 0
        pick(ana, "Zoé")
        write(ana, "Zoé B")
        pick(ana, "OK")
        menu(ana, "People", "Remove")
        write(ana, "eb")
        pick(ana, "Zoé B")
        assert page(ana).asked.search is None
        pick(ana, "Remove")
        menu(ana, "People", "Undo a removal", "Zoé B")
        assert "Zoé B may come back" in notices(ana) and not party.evening.removed


async def test_the_standings_open_during_a_move_with_the_readers_row_marked():
    me = nights.mid_round(nights.OFFICE[:8])
    async with viewer_of(me) as viewer:
        page(viewer)
        viewer.stack[-1].press("i")
        assert [rank.name for rank in page(viewer).body.standings if rank.is_me] == ["Thaïs"]
        assert sum(", you" in line for line in viewer.stack[-1].read_out()) == 1
        menu(viewer)
        assert len(titles(viewer)) <= 13 and "Pause" in titles(viewer)[:2]


async def test_in_a_longer_final_each_player_is_listed_with_their_points_so_far():
    me = nights.in_teams()
    so_far = {row.name: sum(row.final) for row in me.scene.room.standings if row.final}
    async with viewer_of(me) as viewer:
        tags = {row.name: row.tag for row in page(viewer).body.players.rows}
    assert sorted(so_far.values()) == [0, 4, 8, 12]
    assert all(tags[name].endswith(f"{points} pts") for name, points in so_far.items())
