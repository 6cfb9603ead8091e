"""A page is here only while its script runs, and its seat may move while it is not."""

import re

from pan_lan.host.game import shuffle
from pan_lan.protocol.limits import AWAY_AFTER
from pan_lan.protocol.requests import Lock, Start
from pan_lan.web import guests
from pan_lan.web.guest import Guest
from pan_lan.web.limits import Quota
from tests.support.processes import PATIENCE
from tests.support.visits import guest_at, scene_where
from tests.web.bare_page import an_evening, fall_silent, person, until


async def test_a_frozen_page_is_away_and_is_back_on_the_same_socket_once_it_thaws(monkeypatch):
    async with an_evening() as (site, host):
        phone = await site.phone("Zoe")
        await phone.sees("Zoe you")
        await fall_silent(phone, monkeypatch)
        site.let_time_pass(AWAY_AFTER)
        await until(host, lambda scene: person(scene, "Zoe").away)
        assert not site.host.controller.presence.of(site.host.evening.guests[1]).has_left
        await phone.thaw()
        await until(host, lambda scene: not person(scene, "Zoe").away)
        await phone.until(lambda: "OFFLINE" not in phone.text)


async def test_a_page_that_freezes_after_its_pledge_leaves_the_shuffle_fair(monkeypatch):
    visits, sit_down = [], Guest._sit_down
    monkeypatch.setattr(Guest, "_sit_down", lambda *all: visits.append(all[-1]) or sit_down(*all))
    # The page goes on answering pings, and an answer would undo the freeze.
    monkeypatch.setattr(Guest, "wake", lambda guest: None)
    monkeypatch.setattr(shuffle, "PLEDGING_SECONDS", PATIENCE)
    async with an_evening() as (site, host):
        await (await site.phone("Zoe")).sees("Zoe you")
        (zoe,), address = visits, str(site.address)
        async with guest_at(address, "Sam") as sam:
            # Sam is slow to pledge, so the shuffle is still open when Zoe's page freezes.
            sam.sleep()
            await scene_where(sam, lambda scene: not scene.online)
            host.send(Start())
            await until(zoe, lambda scene: scene.room.shuffle)
            zoe.sleep_after_the_shuffle()
            sam.wake()
            await until(zoe, lambda scene: not scene.online)
            proof = site.host.evening.tables[0].phase.record.proof
    assert all(proof.contributions) and len(proof.contributions) == 2


async def test_a_sleeper_gives_way_to_a_newcomer_when_the_server_is_full(monkeypatch):
    monkeypatch.setattr(guests, "BROWSERS", Quota(1, 1))
    async with an_evening() as (site, _host):
        zoe = await site.phone("Zoe")
        await zoe.sees("Zoe you")
        sam = await site.phone("Sam")
        await sam.ends_with("Too many phones are playing.")
        await fall_silent(zoe, monkeypatch)
        await (await sam.reload()).sees("Sam you")


async def a_seat_code(phone):
    await phone.press("m")
    await phone.tap("Change device", "Move my seat")
    await phone.sees("code is")
    return re.search(r"code is ([\w-]+)", phone.text)[1]


async def test_a_new_phone_can_type_a_seat_code_at_a_locked_table():
    async with an_evening() as (site, host):
        code = await a_seat_code(await site.phone("Zoe"))
        host.send(Lock(True))
        await until(host, lambda scene: scene.room.locked)
        new = await site.phone("Spare")
        await new.sees("This table is locked.")
        await new.tap("Type a code")
        await new.tap("OK", text="BCD-FGH")
        await new.sees("That code is wrong")
        await new.tap("Type a code")
        await new.tap("OK", text=code)
        await new.sees("Zoe you")


async def test_a_phone_whose_seat_has_moved_says_so_each_time_and_can_join_as_someone_else():
    async with an_evening() as (site, host):
        old, new = await site.phone("Bob"), await site.phone("Spare")
        code = await a_seat_code(old)
        await new.press("m")
        await new.tap("Type a code")
        await new.tap("OK", text=code)
        await old.ends_with("Your seat has moved to another device.")
        await (await old.reload()).ends_with("Your seat has moved to another device.")
        assert [each.name for each in host.scene.room.people] == ["Ana", "Bob"]

        way_in = re.search(r'data-again="(.*?)"', old.latest("ending"))[1]
        door = await (await old.session.get(f"/{way_in}")).text()
        hidden = dict(re.findall(r'type="hidden" name="(.*?)" value="(.*?)"', door))
        await old.session.post("/", data=hidden | {"name": "Eve"})
        await (await old.reload()).sees("Eve you")
