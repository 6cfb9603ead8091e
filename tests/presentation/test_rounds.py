"""A night at several tables, through pages, picks and lines alone."""

import pytest

from pan_lan.presentation.camera import SHORTEST_SHOT, Camera, tension
from pan_lan.presentation.displays.standings import PodiumDisplay, podium_display
from pan_lan.presentation.displays.wall import who_is_next
from pan_lan.presentation.narrator import Narrator
from pan_lan.presentation.questions.table import moment_of, table_question
from pan_lan.protocol.features import OF_A_PERSON
from pan_lan.protocol.requests import End, Remove
from tests.support import nights
from tests.support.moments import daring
from tests.support.pages import page, pick, titles, viewer_of

EIGHT = nights.OFFICE[:8]


async def test_a_host_runs_a_tournament_with_enter_alone():
    me = nights.crowded(EIGHT, "instant")
    dealt = []
    async with viewer_of(me) as host:
        while not isinstance(page(host).body, PodiumDisplay):
            asked = page(host).asked
            dealt.append(asked.buttons[asked.highlighted].title)
            host.stack[-1].pick(asked.highlighted)
            me.party.wait(0.1)
            me.party.finish_round()
        podium = page(host).body
    rounds = [f"Deal round {number}" for number in range(1, 5)]
    assert dealt == ["Everyone plays", "4 rounds and a final", *rounds, "Deal the final"]
    assert sorted(rank.name for rank in (*podium.steps, *podium.standings)) == sorted(EIGHT)
    assert "champion" in podium.cheer


async def test_free_play_counts_down_to_its_next_round_which_the_host_can_hold():
    me = nights.crowded(EIGHT, "fast")
    async with viewer_of(me) as host:
        pick(host, "Everyone plays", "Free play", "Deal round 1")
        me.party.finish_round()
        assert page(host).heading.corner.text.startswith("0:")
        assert page(host).body.standings[0].score == "12.0 a game, 1 game"
        pick(host, "Pause")
        me.party.wait(60)
        pick(host, "Carry on")
        assert page(host).heading.title == "Round 1"
        me.party.wait(30)
        assert page(host).heading.title.startswith("Round 2")


async def test_six_people_are_offered_one_table_and_seven_are_offered_more():
    me = nights.crowded(EIGHT[:6])
    async with viewer_of(me) as host:
        assert "Everyone plays" not in titles(host)
        me.party.join("Late")
        assert titles(host)[0] == "Everyone plays"
        assert "1 table of 4 + 1 table of 3" in page(host).body.plan[0].text


async def test_everyone_is_told_their_table_and_rivals():
    me = nights.arranged(names=EIGHT)
    guest = me.party.guests[5]
    async with viewer_of(guest) as viewer:
        me.party.deal()
        heading, mine = page(viewer).heading, guest.scene.my_table
        (notice,) = viewer.take_notices()
    rivals = [guest.scene.room.name(person) for person in mine.people if person != guest.id]
    said = "Round 1: you play at table {}, with {}, {} and {}."
    assert notice.text == said.format(mine.number, *rivals)
    assert heading.title == f"Round 1 of 2 · Table {mine.number}"


async def test_only_someone_who_is_out_may_turn_to_another_table_and_guess_there():
    me = nights.out_early()
    alive = next(g for g in me.party.guests if g.scene.game.seat in g.scene.game.board.living)
    async with viewer_of(me) as out, viewer_of(alive) as playing:
        assert "w" not in [button.key for button in page(playing).shortcuts]
        pick(out, "Watch a table")
        table = titles(out)[0]
        pick(out, table)
        me.party.wait(0.1)
        assert page(out).heading.title.endswith(table) and not page(out).body.has_me
        favourite = titles(out)[0]
        pick(out, favourite)
    assert me.scene.game.names[me.scene.myself.guess] == favourite


@pytest.mark.parametrize(
    ("choice", "then", "rounds"),
    [("Final next", "Deal the final", 1), ("Add a round", "Deal round 2", 3)],
)
async def test_a_host_who_runs_late_or_early_changes_the_plan(choice, then, rounds):
    me = nights.after_rounds(names=EIGHT)
    async with viewer_of(me) as host:
        pick(host, choice)
        assert titles(host)[0] == then
    assert me.scene.room.rounds.arrangement.rounds == rounds


async def test_a_host_drops_someone_who_is_told_so_and_hurries_a_table():
    me = nights.after_rounds(names=EIGHT)
    async with viewer_of(me) as host, viewer_of(me.party.guests[1]) as evan:
        pick(host, "Who plays", "Evan", "Back")
        assert page(evan).asked.prompt.startswith("The host has left you out for now.")
        assert page(host).asked.buttons[0].details == ("7 players, 2 tables",)
        me.party.deal()
        page(host)
        host.stack[-1].press("m")
        pick(host, "Hurry a table", "Table 2")
    assert [glance.hurried for glance in me.scene.room.rounds.tables] == [False, True]


async def test_the_host_alone_is_warned_of_a_guest_who_knows_only_one_table():
    me = nights.arranged(names=EIGHT)
    me.party.join("Papy", features=tuple(set(OF_A_PERSON) - {"tables"}))
    async with viewer_of(me) as host, viewer_of(me.party.guests[1]) as guest:
        warnings = [
            [n.text for n in page(v).body.plan if n.tone == "warning"] for v in (host, guest)
        ]
    assert warnings == [["Papy has an older pan-lan, and will always play at table 1."], []]


def test_a_night_is_read_out_with_each_rounds_standings_and_the_champion():
    me, narrator = nights.crowned(), Narrator()
    lines = [line for _at, scene in me.scenes if scene for line in narrator.lines(scene) if line]
    champion = me.scene.room.name(me.scene.room.champion)
    assert sum(line.startswith("14) ") for line in lines) == 3
    assert sum(line.startswith("Table ") and line.endswith(" won") for line in lines) == 2 * 3 + 1
    assert any(", up " in line for line in lines) and any(", down " in line for line in lines)
    assert lines.index("The final.") < lines.index(f"{champion} is the champion!")
    assert sum("champion" in line for line in lines) == 1


def test_a_crowd_is_read_out_once_and_then_only_who_comes_and_goes():
    me, narrator = nights.crowded(), Narrator()
    assert "Jean-Christophe" in next(narrator.lines(me.scene))
    late = me.party.join("Late")
    assert next(narrator.lines(me.scene)) == "Arrived: Late."
    me.mute(late.id, True)
    me.send(Remove(me.party.guests[1].id))
    assert next(narrator.lines(me.scene)) == "Now: Late (muted). Gone: Evan."


def test_a_player_on_the_way_to_their_table_is_asked_nothing_else():
    me = nights.after_rounds(names=EIGHT)
    guest, seen = me.party.guests[5], len(me.party.guests[5].scenes)
    me.party.deal()
    on_the_way = [scene for _at, scene in guest.scenes[seen:] if moment_of(scene) == "result"]
    dealt = [scene for scene in on_the_way if scene.room.rounds.round == 2]
    assert dealt and not any(table_question(scene, "result").options for scene in dealt)


def test_the_wall_turns_to_the_tensest_table_but_never_in_the_middle_of_a_card():
    me = nights.after_rounds()
    party, wall, camera, cuts = me.party, nights.wall_at(lambda: me), Camera(), []
    for guest in party.guests:
        guest.strategy = daring
    party.deal()
    while party.evening.seated:
        party.wait(0.5)
        scene = wall.scene
        if table := camera.cut_to(scene, party.now):
            glances, left = scene.room.rounds.tables, scene.room.rounds.table(scene.table)
            assert tension(glances[table - 1]) == max(map(tension, glances))
            assert not scene.game.shows_a_pan and (not scene.game.beat or scene.game.beat.told)
            assert left.state == "over" or not cuts or party.now - cuts[-1] >= SHORTEST_SHOT
            cuts.append(party.now)
            wall.watch(table)
    assert len(cuts) >= 2


def test_nobody_is_heading_for_the_final_before_anyone_has_a_point():
    first_round, second_round = nights.arranged(1, EIGHT), nights.after_rounds(names=EIGHT)
    for me in (first_round, second_round):
        me.party.deal()
        me.party.wait(2)
    assert who_is_next(first_round.scene.room) == "Next: the final."
    assert who_is_next(second_round.scene.room).startswith("Heading for the final: ")


async def test_the_lobby_tells_the_host_alone_of_the_wall():
    me = nights.crowded(EIGHT)
    async with viewer_of(me) as host, viewer_of(me.party.guests[1]) as guest:
        hint = page(host).body.invitation[-1]
        assert hint.text == "Big screen: pan-lan watch --wall 192.168.1.5"
        assert hint not in page(guest).body.invitation


def test_the_walls_podium_says_that_the_final_ranked_it_and_no_more():
    wall = nights.wall_at(nights.crowned)
    notes = podium_display(wall.scene, ()).notes
    assert [note.text for note in notes] == ["The final gave the top places."]
    assert "The final gave the top places." in Narrator().lines(wall.scene)


def test_nobody_has_a_medal_or_a_step_before_they_have_played():
    me = nights.arranged(1, EIGHT)
    me.party.deal()
    me.send(End())
    assert me.scene.room.over and me.scene.room.standings
    assert podium_display(me.scene, ()).steps == ()


def test_a_late_screen_that_loses_the_finals_result_still_tells_the_last_move_and_the_standings():
    party = nights.final(EIGHT).party
    late, narrator = next(g for g in party.guests if g.scene.is_in_a_game), Narrator()

    def delays(packet, sender, receiver):
        is_for_their_table = receiver is late and "/table/" in packet.topic
        if is_for_their_table and party.game.board.stage == "over":
            return [] if party.evening.podium else [2]
        return [0]

    party.delays, seen = delays, len(late.scenes)
    party.play_until(lambda: party.evening.podium, daring)
    party.wait(10)
    lines = []
    for _at, scene in late.scenes[seen:]:
        if not any("champion" in line for line in lines):
            lines += narrator.lines(scene)
    assert f"{party.results[-1].winner} wins!" in lines
    assert sum(line.startswith("8) ") for line in lines) == 1
