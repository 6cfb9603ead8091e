"""Names, muting and walking off, as they look on the screen."""

import re

import pytest
from rich.cells import cell_len

from pan_lan.presentation.displays.game import game_display
from pan_lan.protocol.requests import Say
from pan_lan.tui.drawing.players import players
from tests.support import moments
from tests.support.desk import at_table
from tests.support.evenings import Party


async def test_a_typo_in_a_name_is_mended_from_the_menu_for_the_next_game():
    party = Party("Ana", "Sma")
    party.deal()
    async with at_table(party.guests[1]) as desk:
        await desk.press("m", "n", *"Sam", "enter")
        assert "starts with the next game" in desk.text and party.record.players == ("Ana", "Sma")
        party.finish()
        assert " Sam  " in await desk.look(), desk.text


async def test_the_host_mutes_a_guest_who_is_told_so_and_then_lets_them_chat_again():
    ana, troll = Party("Ana", "Troll").guests
    # One screen at a time: Textual's pilot drives whichever app this task started last.
    async with at_table(troll) as guest:
        async with at_table(ana) as host:
            for title in ("Menu", "People", "Mute", "Troll"):
                await host.tap(title)
        troll.send(Say("boo"))
        assert "turned your chat off" in await guest.look() and not ana.scene.room.chat
    async with at_table(ana) as host:
        for title in ("Menu", "People", "Mute", "Troll"):
            await host.tap(title)
    troll.send(Say("sorry"))
    assert [line.text for line in ana.scene.room.chat] == ["sorry"]


@pytest.mark.parametrize("key", ["enter", "j", "1"])
async def test_someone_who_walked_off_is_told_what_was_played_and_any_key_only_brings_them_back(
    key,
):
    me = moments.benched()
    async with at_table(me) as desk:
        assert f"Played for you: lay a {me.scene.played_for_me[0].card}" in desk.text
        await desk.press(key)
        await desk.press(key, after=0.1)
        assert not me.scene.benched
        assert all(entry.auto for entry in me.party.record.entries if entry.seat == 0)


async def test_the_widest_name_does_not_push_a_score_off_its_row():
    party = Party("小" * 20, "Sam")
    party.deal()
    async with at_table(party.guests[1], size=(40, 24)) as desk:
        assert any("小" in row and "0 cards" in row for row in desk.text.splitlines())
        party.finish()
        await desk.look()
        assert any("小" in row and "/1" in row for row in (await desk.look()).splitlines())


def test_a_pile_says_how_many_cards_it_has_and_never_runs_their_digits_together():
    game = game_display(moments.steal().scene.game)
    for width in range(24, 60):
        for row, player in zip(players(game.players, width, 0), game.players.rows, strict=True):
            assert player.summary in row.plain and cell_len(row.plain) <= width
            assert not re.search(r"\d\d", row.plain.partition(player.summary)[2])
