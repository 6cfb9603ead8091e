"""More people on one device, at a real table."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from pan_lan.net.address import parse_address
from pan_lan.protocol.features import SAME_KEY
from pan_lan.protocol.requests import OfferSeat
from pan_lan.runtime.problem import Problem
from pan_lan.runtime.retry_policy import RetryPolicy
from pan_lan.session.guest.joining import find
from pan_lan.session.guest.sharers import visiting_together
from pan_lan.store.identity import Identity
from tests.support.evenings import secret_of
from tests.support.processes import PATIENCE
from tests.support.visits import guest_at, scene_where


@asynccontextmanager
async def phone_at(address, *others, password=None):
    found = await find(parse_address(address), "127.0.0.1", RetryPolicy(PATIENCE))
    async with visiting_together(
        found.route("127.0.0.1"),
        found.introduction,
        Identity(secret_of("Ana"), "Ana"),
        others,
        password=password,
        extra_features=(SAME_KEY,),
    ) as visit:
        yield visit.device


def seats_on(device):
    return {visit.scene.myself.name: visit.scene.me for visit in device.visits}


async def until(device, is_so):
    async with asyncio.timeout(PATIENCE):
        async for _change in device.changes():
            if is_so():
                return


async def test_a_device_that_starts_again_has_the_same_people_but_for_those_who_went(pan_lan):
    host = pan_lan.host("--password", "swordfish")
    async with guest_at(host.address, "Mum", password="swordfish") as own_phone:
        async with phone_at(host.address, "Léa", "Tom", password="swordfish") as device:
            device.add_a_player(" Zoé ")
            await until(device, lambda: len(device.visits) == 4)
            seats = seats_on(device)
            ana, _lea, tom, _zoe = device.visits
            tom.leave_the_device()
            ana.send(OfferSeat())
            own_phone.give_code((await scene_where(ana, lambda scene: scene.codes)).codes.code)
            await scene_where(own_phone, lambda scene: scene.me == seats["Ana"])
            await until(device, lambda: len(device.visits) == 2)
        async with phone_at(host.address, password="swordfish") as device:
            assert seats_on(device) == {name: seats[name] for name in ("Léa", "Zoé")}
            device.add_a_player("tom")
            await until(device, lambda: len(device.visits) == 3)
            back = await scene_where(device.visits[-1], lambda scene: scene.wants_a_seat)
            assert back.me == seats["Tom"]


async def test_a_name_that_cannot_be_added_is_explained_and_the_others_play(pan_lan):
    host = pan_lan.host("--seats", 3, "--tables", "auto")
    async with phone_at(host.address, "ANA", "Léa") as device:
        (trouble,) = device.troubles
        assert "Someone called ANA already plays" in str(trouble)
        for name, why in [("\u200b ", "needs a name"), ("lea", "already plays")]:
            with pytest.raises(Problem, match=why):
                device.add_a_player(name)
        device.add_a_player("Tom")
        with pytest.raises(Problem, match="A table has 3 seats"):
            device.add_a_player("Zoé")
        await until(device, lambda: len(device.visits) == 3)
