import re

import pytest
from rich.cells import cell_len
from textual.events import Paste

from pan_lan.engine.moves import Skip
from pan_lan.presentation.displays.standings import PodiumDisplay
from pan_lan.protocol.requests import Say
from pan_lan.store.profile import Profile
from tests.support import moments
from tests.support.desk import at_table
from tests.support.evenings import Party


def about_to_be_offered_a_dare():
    def rehearse(seed):
        party = Party("Ana", "Sam", seed=seed)
        party.deal()
        ana = party.guests[0]
        party.play_until(lambda: ana.scene.game.is_over or (ana.question and is_bare(ana.question)))
        return ana

    def is_bare(view):
        return view.board.stage == "turn" and not view.pile

    for seed in range(100):
        if (ana := rehearse(seed)).question:
            ana.choose()
            if ana.question and ana.question.board.stage == "dare":
                return rehearse(seed)
    raise AssertionError("no game offers a dare")


@pytest.mark.parametrize(
    "gaps", [[0.12], [0.5, *[0.03] * 40], [0.66, *[0.1] * 10]], ids=["twice", "held", "held slowly"]
)
async def test_an_extra_enter_does_not_answer_the_dare(gaps):
    ana = about_to_be_offered_a_dare()
    async with at_table(ana) as desk:
        await desk.press("enter")
        for gap in gaps:
            await desk.press("enter", after=gap)
        assert ana.question.board.stage == "dare"
        await desk.press("enter", after=0.3 if len(gaps) > 1 else 0.7)
        assert ana.party.game.board.stage == "turn"


@pytest.mark.parametrize("keys", ["?", "t h i"])
async def test_the_enter_that_closes_a_dialog_does_not_go_on_to_play(keys):
    me = moments.trick()
    async with at_table(me) as desk:
        await desk.press(*keys.split(), "enter")
        await desk.press("enter", after=0.2)
        assert desk.highlighted.startswith(str(me.question.hand[0]))


async def test_a_double_click_of_the_mouse_is_one_move():
    ana = about_to_be_offered_a_dare()
    async with at_table(ana) as desk:
        await desk.tap("Pull")
        await desk.tap("Stop", after=0.2)
        assert ana.question.board.stage == "dare"


async def test_keys_pressed_offline_never_land():
    me = moments.offline()
    moves = len(me.party.record.entries)
    async with at_table(me) as desk:
        await desk.press("enter", "p", "enter")
        assert "OFFLINE" in desk.text
        me.connected = True
        me.party.wait(3)
        assert "Your turn!" in await desk.look()
        assert len(me.party.record.entries) == moves


@pytest.mark.parametrize("by", ["enter", "mouse"])
async def test_a_whole_game_by_one_means_alone(by):
    party = Party("Ana", bots=3, level="bold", seed=4)
    async with at_table(party.guests[0], size=(40, 24) if by == "mouse" else (80, 24)) as desk:
        for _ in range(200):
            await (desk.press("enter") if by == "enter" else desk.tap(desk.highlighted))
            if party.results:
                break
        winner = party.results[0].winner
        assert ("You win!" if winner == "Ana" else f"║ {winner} wins! ║") in await desk.look()
        assert {entry.auto for entry in party.record.entries} == {None}


async def test_arrows_and_enter_reach_the_bottom_line_and_pick_the_cards_to_pay():
    me = moments.turn()
    pile, price = me.question.pile, len(me.question.board.order)
    async with at_table(me) as desk:
        await desk.press("down", "enter")
        assert "Spin: pay one card" in desk.text
        await desk.press("enter", "enter", "right", "enter")
        for _ in range(price):
            await desk.press(*["right"] * 6, "left", "enter")
        assert me.party.record.entries[-1].move == Skip(pile[-price:])


async def test_a_certain_pan_is_not_highlighted():
    async with at_table(moments.certain_pan()) as desk:
        assert "certain PAN!" in desk.text
        assert desk.highlighted in ("Spin", "Skip")


async def test_a_move_that_cannot_be_paid_for_says_why_and_does_nothing():
    ana = about_to_be_offered_a_dare()
    async with at_table(ana) as desk:
        await desk.tap("Skip")
        assert "needs 2 cards" in desk.text
        assert ana.question.board.stage == "turn"


async def test_the_host_runs_the_lobby():
    party = Party("Ana", "Sam", "Troll")
    ana, _, troll = party.guests
    async with at_table(ana) as desk:
        for title in ("Add a bot", "Expert", "Remove", "Troll", "Remove", "Settings", "Skip"):
            await desk.tap(title)
        for title in ("Back", "Menu", "You", "Sit out", "Deal"):
            await desk.tap(title)
        party.wait(3)
        assert party.record.players == ("Sam", "Sigma")
        assert party.record.rules.skip_cost == "all"
        assert troll.client.turned_away == "removed"


async def test_a_removal_never_passes_to_another_guest():
    party = Party("Ana", "Bob", "Cleo")
    async with at_table(party.guests[0]) as desk:
        await desk.tap("Remove")
        await desk.tap("Bob")
        await desk.press("left")
        party.guests[1].leave()
        party.wait(2)
        await desk.look()
        await desk.press("enter")
        assert not party.evening.removed


async def test_a_guest_who_arrives_does_not_move_the_hosts_highlight():
    party = Party("Ana")
    async with at_table(party.guests[0]) as desk:
        await desk.press("+")
        party.join("Bob")
        await desk.look()
        await desk.press("enter")
        assert [member.name for member in party.evening.members] == ["Ana", "Bob", "Moka"]


async def test_enter_does_not_end_the_evening_for_everyone():
    async with at_table(moments.trick()) as desk:
        await desk.press("q", "enter")
        assert "lay a card" in desk.text


async def test_leaving_says_whether_the_others_can_go_on():
    host, guest, *_ = moments.trick().party.guests
    async with at_table(guest) as desk:
        await desk.press("q")
        assert "The others play on, and a bot plays for you" in desk.text
    async with at_table(host) as desk:
        await desk.press("q")
        assert "the others cannot play without you" in desk.text
        await desk.tap("End the evening")
        assert guest.scene.room.over


async def test_a_guest_of_an_adjourned_evening_is_told_to_wait_and_then_plays_the_same_card():
    me = moments.turn()
    party, view = me.party, me.question
    async with at_table(me) as desk:
        party.host.controller.adjourn()
        party.wait(60)
        await desk.press("enter")
        assert "stopped for now" in desk.text and "OFFLINE" not in desk.text
        party.resume()
        party.wait(3)
        assert "Your turn!" in await desk.look() and me.question == view


async def test_a_latecomer_is_told_when_they_play():
    async with at_table(moments.turn().party.join("Late")) as desk:
        desk.visit.guest.party.wait(1)
        assert "You are in the next one" in await desk.look()


async def test_a_contribution_that_was_left_out_is_named():
    party = Party("Ana", "Bob")
    ana, bob = party.guests

    def loses_bobs_contribution(packet, sender, receiver):
        shuffling = party.shuffling
        return [] if sender is bob and shuffling and shuffling.revealing else [0]

    party.delays = loses_bobs_contribution
    party.deal()
    party.finish()
    async with at_table(ana, size=(120, 30)) as desk:
        assert "the part promised by Bob is missing" in desk.text


async def test_a_player_who_comes_back_sees_their_card_and_the_tricks_so_far():
    party = Party("Ana", "Bob")
    ana = party.guests[0]
    party.deal()
    party.play_until(lambda: party.game.board.tricks and party.game.laid[0])
    ana.restart()
    party.wait(2)
    async with at_table(ana) as desk:
        assert f"You ({party.game.laid[0]})" in desk.text
        assert " the trick" in desk.text


async def test_one_key_deals_a_rematch():
    me = moments.result()
    async with at_table(me) as desk:
        await desk.press("r")
        assert "game 2" in desk.text


async def test_a_player_who_is_out_guesses_chats_and_reacts():
    me = moments.out()
    rival = me.scene.game.board.order[0]
    async with at_table(me) as desk:
        await desk.tap(me.scene.game.names[rival])
        await desk.press("t", *"boo", "enter", "a")
        assert me.scene.myself.guess == rival
        assert "Thaïs › boo" in desk.text
        assert "Thaïs › Ha ha!" in desk.text


async def test_what_people_type_is_shown_and_never_obeyed():
    party = Party("[b]Ana[/] {0}", "\x1b[31m\u202eSam", "Thai\u0308s", "sam", "Sam ")
    party.guests[1].send(Say("[@click=app.quit]x[/]\x1b]0;t\x07 [/nothing"))
    async with at_table(party.guests[0], size=(160, 30)) as desk:
        for shown in ("[b]Ana[/] {0}", "[31mSam", "Thaïs", "Sam 2", "[@click=app.quit]x[/]"):
            assert shown in desk.text
        assert not set(desk.text) & set("\x1b\x07\u202e")
        await desk.press("-", "up", "up", "up", "up", "enter")
        assert "[31mSam will be turned away" in desk.text


async def test_wide_names_are_whole_and_their_columns_align():
    async with at_table(moments.trick()) as desk:
        rows = desk.text.splitlines()[2:6]
        assert all(name in row for name, row in zip(moments.NAMES, rows, strict=True))
        assert len({cell_len(row[: row.index("0 cards")]) for row in rows}) == 1


@pytest.mark.parametrize(
    "moment",
    [
        "upset",
        *(
            pytest.param(each, marks=pytest.mark.thorough)
            for each in ("lobby", "long_names", "pan", "result", "podium")
        ),
    ],
)
async def test_a_screen_comes_back_as_it_was_from_any_size(moment):
    async with at_table(getattr(moments, moment)()) as desk:
        for keys in ([], ["m"]):
            await desk.press(*keys)
            before = desk.text
            for width, height in [(1, 1), (5, 12), (23, 3), (69, 21), (250, 70)]:
                await desk.pilot.resize_terminal(width, height)
                await desk.look()
            await desk.pilot.resize_terminal(80, 24)
            # Textual lays a resized screen out on a timer of its own.
            await desk.sees(before)


async def test_the_bell_rings_once_for_my_move_if_i_ask_for_it():
    party = Party("Ana", "Sam")
    async with at_table(party.guests[0], bell=True) as desk:
        rings = []
        desk.app.bell = lambda: rings.append(party.game.board.decision)
        await desk.press("d", "right")
        party.guests[1].choose()
        await desk.look()
        assert rings == [0]


async def test_hints_are_for_solo_play_only():
    for solo in (True, False):
        async with at_table(moments.turn(), solo=solo, hints=True) as desk:
            assert ("% to win" in desk.text) == solo


async def test_a_hint_is_whole_at_40_columns_in_french():
    async with at_table(
        moments.turn(), size=(40, 24), solo=True, hints=True, language="fr"
    ) as desk:
        assert len(re.findall(r"gagne à \d+\s%", desk.text)) == 3


async def test_preferences_apply_at_once_and_are_remembered():
    async with at_table(moments.turn(), profile=Profile.open()) as desk:
        for title in ("Menu", "Preferences", "Theme", "ASCII only", "Language", "Retour", "Fermer"):
            await desk.tap(title)
        assert "A toi !" in desk.text
        assert desk.text.isascii()
        assert not desk.app.current_theme.dark
    kept = Profile.open().preferences
    assert (kept.language, kept.theme, kept.ascii_only) == ("fr", "light", True)


async def test_without_colour_the_screen_is_grey_and_the_choice_still_shows(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with at_table(moments.turn()) as desk:
        styles = [s.style for row in desk.rows for s in row]
        colours = {c.triplet for s in styles if s for c in (s.color, s.bgcolor) if c and c.triplet}
        assert all(red == green == blue for red, green, blue in colours)
        assert "╔═ k" in desk.text


async def test_a_lobby_run_from_a_checkout_shows_that_command_too(monkeypatch):
    monkeypatch.setenv("PAN_LAN_LAUNCHER", "scripts/play")
    async with at_table(moments.lobby(), web="http://192.168.1.5:18831/") as desk:
        for words in ("pan-lan join 192.168.1.5", "scripts/play join 192.168.1.5", "Clock: 45 s"):
            assert words in desk.text


async def test_an_evening_that_ends_with_its_last_game_still_gives_the_verdict():
    party = Party(*moments.LONG_NAMES, games=1)
    party.deal()
    party.finish()
    async with at_table(party.guests[0]) as desk:
        assert isinstance(desk.page.body, PodiumDisplay) and "it was fair" in desk.text


@pytest.mark.parametrize("keys", ["", "m"])
async def test_a_rush_of_long_chat_lines_never_covers_the_choices(keys):
    me = moments.turn()
    async with at_table(me, size=(40, 24)) as desk:
        await desk.press(*keys)
        top, before = desk.app.screen.choices.region.y, desk.text.splitlines()
        for guest in me.party.guests[1:]:
            guest.send(Say("bla " * 50))
            await desk.look()
        await desk.pilot.pause()
        assert "bla bla" in desk.text
        assert desk.text.splitlines()[top:] == before[top:]


async def test_a_paste_is_cut_at_the_limit_and_outside_a_box_is_nothing():
    me = moments.trick()
    async with at_table(me) as desk:
        desk.app.post_message(Paste(f"{me.question.hand[0]}\n"))
        await desk.press("t", "a")
        desk.app.post_message(Paste("b\n\x1b" + "c" * 500))
        await desk.press("enter")
        assert me.question and me.scene.room.chat[-1].text == "ab " + "c" * 197
