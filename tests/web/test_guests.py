"""All that a guest's terminal does, done through the page at a real evening."""

import asyncio
import re
import socket

from pan_lan.net.address import Address
from pan_lan.protocol.requests import End, Start
from pan_lan.protocol.rounds import Arrangement
from pan_lan.protocol.text import LONGEST_CHAT
from pan_lan.session.host.page_server import PageSettings
from pan_lan.store.results import past_evenings, read_results
from pan_lan.web.server import serving
from tests.web.bare_page import an_evening, person, site_at, until


async def test_an_english_and_a_french_phone_play_review_and_keep_the_results():
    async with an_evening() as (site, host):
        zoe, eliot = await site.phone("Zoe"), await site.phone("Eliot", language="fr")
        await zoe.sees("Eliot")
        host.send(Start())
        await zoe.tap(await zoe.first_card())
        await zoe.sees("Waiting for Eliot to lay a card")
        await eliot.sees("Pli 1 sur 4")
        await asyncio.gather(zoe.play_until("Standings"), eliot.play_until("Scores"))
        assert zoe.latest("bell")

        await zoe.sees("it was fair. For a phone, the host's computer makes that check.")
        await zoe.tap("Review")
        await zoe.sees("Chance to win, move by move")
        await zoe.tap("Key moment")
        await zoe.until(lambda: "Previous" in zoe.choices and "mattered most" in zoe.text)
        await zoe.press("q")
        await zoe.sees("Chance to win, move by move")
        await zoe.press("q")
        host.send(End())
        await zoe.sees("The evening is over")
        await zoe.until(lambda: "Eliot" in str(zoe.latest("results")))
        assert "Soirée" in await (await eliot.session.get("/results")).text()

        await (await zoe.reload()).sees("Keep the results")
        await zoe.tap("Leave")
        await zoe.until(lambda: "The evening is over." in (zoe.latest("ending") or ""))


async def test_chat_arrives_whole_and_as_text_and_pops_up_once_like_a_reaction():
    said = "<i>👨‍👩‍👧 你好</i> ".ljust(LONGEST_CHAT, "é")
    async with an_evening() as (site, _host):
        zoe, sam = await site.phone("Zoe"), await site.phone("Sam")
        await sam.sees("Zoe")
        await zoe.press("t")
        await zoe.tap("OK", text=said)
        await sam.sees(f"Zoe {said}")
        assert "<i>" not in sam.regions["feed"]
        for _twice in range(2):
            await zoe.press("m")
            await zoe.tap("React", "Bravo!")
        await sam.until(lambda: sam.regions["feed"].count("Bravo!") == 2)
        assert sam.toasts == [said, "Bravo!", "Bravo!"]
        await (await sam.reload()).sees("Bravo!")
        assert sam.toasts == []


async def test_a_phone_that_sits_out_guesses_the_winner_and_is_sent_no_hand():
    async with an_evening(bots=1) as (site, host):
        zoe, sam = await site.phone("Zoe"), await site.phone("Sam")
        await zoe.sees("Sam")
        await sam.tap("Sit out")
        await zoe.sees("Watching: Ana, Sam")
        host.send(Start())
        await zoe.first_card()
        await sam.until(lambda: "trick" in sam.regions["stage"])
        await sam.press("m")
        await sam.tap("Guess the winner", "Zoe")
        await until(host, lambda scene: person(scene, "Sam").guess is not None)

    assert "held" in repr(zoe.frames) and "held" not in repr(sam.frames)
    assert "card face" not in sam.regions["stage"] + sam.regions["question"]


async def test_a_name_is_corrected_at_the_door_or_in_the_menu():
    async with an_evening() as (site, host):
        phone = await site.phone("Zoo")
        await phone.sees("Zoo you")
        await (await phone.sit_down("Zoe")).sees("Zoe you")
        await phone.press("m")
        await phone.tap("Your name")
        await phone.tap("OK", text="Zoé 🦊")
        await until(host, lambda scene: person(scene, "Zoé 🦊"))
        assert len(host.scene.room.people) == 2


async def test_a_seat_moves_to_another_phone_with_its_hand():
    async with an_evening(bots=1) as (site, host):
        old = await site.phone("Zoe")
        await old.sees("Zoe you")
        host.send(Start())
        await old.first_card()
        hand = old.choices
        await old.press("m")
        await old.tap("Change device", "Move my seat")
        await old.sees("code is")
        new = await site.phone("Spare")
        await new.press("m")
        await new.tap("Type a code")
        await new.tap("OK", text=re.search(r"code is ([\w-]+)", old.text)[1])
        await new.first_card()
        assert new.choices == hand
        await old.ends_with("Your seat has moved to another device.")


async def test_the_guided_game_fills_the_wait_and_gives_way_once_the_player_confirms():
    async with an_evening(bots=1) as (site, host):
        phone = await site.phone("Zoe")
        await phone.tap("Learn to play")
        await phone.sees("Lay your bear")
        await phone.press("?")
        await phone.sees("The rules")
        host.send(Start())
        await phone.tap("Go to my game")
        await phone.sees("Trick 1 of 4: lay a card.")
        assert "Learn to play" not in phone.text and not phone.regions["box"]


async def test_a_phone_and_two_walls_follow_a_tournament_to_its_champion():
    async with an_evening(bots=4, arrangement=Arrangement("tournament", 1)) as (site, host):
        wall = await site.wall()
        twin = await type(wall)(wall.session, "/wall").reload()
        phone = await site.phone("Zoe")
        await wall.sees("5 players")
        assert 'class="qr"' in wall.regions["stage"] and site.url in wall.text
        host.send(Start())
        await phone.sees("Round 1 of 1 · Table")
        await phone.play_until("In the final")
        await wall.sees("In the final")
        assert "Zoe" in wall.text and "point" in phone.text
        host.send(Start())
        await phone.play_until("the champion!")
        for screen in wall, twin:
            await screen.sees("is the champion!")
            assert "held" not in repr(screen.frames)
        assert len(host.scene.room.people) == 6


async def test_the_door_and_the_results_take_the_hosts_new_name():
    async with an_evening(bots=2) as (site, host):
        host.send(Start())
        await until(host, lambda scene: scene.room.result)
        host.rename("Anaïs")
        await until(host, lambda scene: scene.host_name == "Anaïs")
        page = await site.page()
        assert "Take a seat at Anaïs" in await (await page.session.get("/")).text()
        assert read_results(past_evenings()[0]).host == "Anaïs"
        await (await page.sit_down("Zoe")).sees("Anaïs's table")


async def test_a_wall_that_is_opened_after_the_end_shows_the_champion():
    async with an_evening(bots=4, arrangement=Arrangement("tournament", 1)) as (site, host):
        host.send(Start())
        await until(host, lambda scene: scene.room.rounds.final_is_next and scene.room.games)
        host.send(Start())
        await site.host_loop.closed.wait()
        await (await site.wall()).sees("is the champion!")


async def test_a_phone_that_cancels_joining_is_sent_back_to_the_door():
    with socket.socket() as silent_broker:
        silent_broker.bind(("127.0.0.1", 0))
        address = Address(*silent_broker.getsockname(), "a" * 12)
        async with (
            serving(PageSettings(address, "Ana", False, "127.0.0.1", 0)) as page,
            site_at(f"http://127.0.0.1:{page.port}") as site,
        ):
            phone = await site.phone("Zoe")
            await phone.tap("Cancel")
            await phone.until(lambda: phone.latest("to_the_door") or phone.latest("ending"))
            assert not phone.latest("ending")
            door = await (await phone.session.get("/door")).text()
            assert 'value="Zoe"' in door and "Take a seat at Ana" in door
