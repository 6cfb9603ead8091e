"""A page that was away finds its seat again, or is told in words why not."""

import psutil
import pytest

from pan_lan.host.people.codes import deputy_code, host_code
from pan_lan.protocol.requests import End, Lock, Remove, Start
from tests.web.bare_page import an_evening, fall_silent, person, site_at, until


@pytest.fixture
def walk_off(monkeypatch):
    """Closes a page, and lets time pass for the host once the page's guest is asleep."""

    async def walk_off(phone, site, seconds):
        await fall_silent(phone, monkeypatch)
        await phone.socket.close()
        site.let_time_pass(seconds)

    return walk_off


async def test_ten_minutes_away_from_a_locked_table_lose_neither_name_nor_wish_to_sit_out(walk_off):
    async with an_evening() as (site, host):
        phone = await site.phone("Zoo")
        await phone.tap("Sit out")
        await phone.press("m")
        await phone.tap("Your name")
        await phone.tap("OK", text="Zoe")
        await phone.sees("Watching: Ana, Zoe")
        host.send(Lock(True))
        await walk_off(phone, site, 600)
        await until(host, lambda scene: scene.room.locked and person(scene, "Zoe").away)
        await (await phone.reload()).until(lambda: "Ask for a seat" in phone.choices)
        await until(host, lambda scene: not person(scene, "Zoe").away)


async def test_whoever_comes_back_is_told_what_was_played_for_them():
    async with an_evening() as (site, host):
        zoe, sam = await site.phone("Zoe"), await site.phone("Sam")
        await sam.sees("Zoe")
        host.send(Start())
        await zoe.first_card()
        await zoe.press("q")
        await zoe.tap("Leave")
        await sam.tap(await sam.first_card())
        await sam.sees("Trick 2 of 4")
        await (await zoe.reload()).sees("Played for you")


async def test_a_phone_that_slept_through_the_end_gets_the_podium_and_the_results(walk_off):
    async with an_evening(bots=1) as (site, host):
        phone = await site.phone("Zoe")
        await phone.sees("Zoe you")
        host.send(Start())
        await phone.play_until("Standings")
        await walk_off(phone, site, 0)
        host.send(End())
        await site.host_loop.closed.wait()
        await (await phone.reload()).sees("won the last game.")
        assert "Zoe" in str(phone.latest("results"))


async def test_each_way_of_being_turned_away_is_a_page_that_says_what_to_do():
    async with an_evening(password="tarte") as (site, host):
        phone = await site.phone("Zoe", "flan")
        await phone.ends_with("That is not this table's password. Ask the host. Try again")
        assert 'data-again="door"' in phone.latest("ending")

        await (await phone.sit_down("Zoe", "tarte")).press("q")
        await phone.tap("Leave")
        await phone.ends_with("You have left the table. You can come back later. Join again")

        await (await phone.reload()).sees("Zoe you")
        await until(host, lambda scene: person(scene, "Zoe"))
        host.send(Lock(True))
        host.send(Remove(person(host.scene, "Zoe").id))
        await phone.ends_with("The host removed you from this table. Have a word with them.")

        late = await site.phone("Sam", "tarte", language="fr")
        await late.sees("Cette table est verrouillée. Demande à l'hôte de l'ouvrir.")
        host.send(Lock(False))
        await until(host, lambda scene: not scene.room.locked)
        await late.tap("Réessayer")
        await until(host, lambda scene: person(scene, "Sam"))


@pytest.mark.thorough
async def test_a_phone_keeps_its_hand_when_the_host_is_killed_and_no_process_is_left(pan_lan, home):
    words = ("--web", "--password", "tarte", "--seats", 2, "--bots", 1, "--turn-seconds", 0)
    host = pan_lan.host(*words)
    async with site_at(host.ready["web"]) as site:
        phone = await site.phone("Zoe", "tarte")
        await phone.first_card()
        hand, children = phone.choices, psutil.Process(host.popen.pid).children(recursive=True)
        host.kill()
        pan_lan.host("--resume")
        await (await phone.reload()).first_card()
        assert phone.choices == hand
    _gone, left = psutil.wait_procs(children, timeout=10)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in left)
    assert {path.name for path in home.iterdir()} <= {"journals", "pan-lan.log"}


async def test_a_link_that_carries_another_seat_takes_nobodys_own():
    async with an_evening() as (site, _host):
        zoe, sam = await site.phone("Zoe"), await site.phone("Sam")
        (ticket,) = (cookie.value for cookie in sam.session.cookie_jar)
        newcomer = await site.page()
        for page in (zoe, newcomer):
            await page.session.get("/follow", params={"ticket": ticket, "pan-lan.theme": "\n;"})
        await (await zoe.reload()).sees("Zoe you")
        await (await newcomer.reload()).sees("Sam you")


async def test_a_phone_gives_the_host_code_and_deals_but_is_never_the_deputy():
    async with an_evening(bots=1) as (site, _host):
        phone, evening = await site.phone("Zoe"), site.host.evening
        for code, answer in ((deputy_code, "That code is wrong"), (host_code, "You are a co-host")):
            await phone.press("m")
            await phone.tap("Type a code")
            await phone.tap("OK", text=code(evening).lower())
            await phone.until(lambda answer=answer: answer in " ".join(phone.toasts))
        await phone.press("m")
        await phone.until(lambda: "End the evening" in phone.choices)
        assert "Keep a spare copy" not in phone.choices
        await phone.tap("Close", "Deal")
        await phone.first_card()
