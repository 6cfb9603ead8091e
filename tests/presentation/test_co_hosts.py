"""Co-hosts and moving a seat, through pages and picks alone."""

import re

from pan_lan.host.people.codes import host_code
from pan_lan.protocol.features import OF_A_BOT
from tests.support.evenings import Party
from tests.support.pages import menu, notices, page, pick, titles, viewer_of


def code_on_show(viewer):
    viewer.stack[0].page()
    code = re.search(r"[A-Z]+-[A-Z]+", page(viewer).asked.prompt)[0]
    pick(viewer, "Close")
    return code


def type_a_code(viewer, code):
    menu(viewer, "Type a code")
    viewer.stack[-1].write(code)
    pick(viewer, "OK")


async def test_a_guest_types_the_code_that_the_host_is_shown_and_deals():
    party = Party("Ana", "Sam")
    async with viewer_of(party.guests[0]) as ana, viewer_of(party.guests[1]) as sam:
        assert host_code(party.evening) not in repr(page(ana))
        menu(ana, "People", "Co-hosts", "Show the host code")
        type_a_code(sam, code_on_show(ana).lower())
        assert "You are a co-host" in notices(sam)
        pick(sam, "Deal")
        assert party.evening.seated
        menu(sam)
        assert {"Pause", "End the evening"} <= set(titles(sam))
        pick(sam, "People")
        assert "Mute" in titles(sam) and "Co-hosts" not in titles(sam)


async def test_a_bot_that_joined_as_a_guest_is_not_offered_as_a_co_host():
    party = Party("Ana", "Sam")
    party.join("Robo", features=OF_A_BOT)
    async with viewer_of(party.guests[0]) as ana:
        menu(ana, "People", "Co-hosts")
        assert "Sam" in titles(ana) and "Robo" not in titles(ana)


async def test_the_guest_of_a_headless_host_is_told_what_the_deal_waits_for():
    party = Party("Ana", headless=True, seats=3)
    zoe = party.join("Zoe", code=host_code(party.evening))
    async with viewer_of(party.guests[0]) as ana, viewer_of(zoe) as co_host:
        assert page(ana).asked.prompt.endswith("once all 3 seats are taken.")
        pick(co_host, "Deal by hand")
        assert page(ana).asked.prompt.endswith("Waiting for a co-host to deal.")


async def test_a_seat_moves_by_its_code_and_comes_back_by_the_hosts_approval():
    party = Party("Ana", "Sam", "Phone", "Tablet")
    seat, (ana, sam, phone, tablet) = party.guests[1].id, map(viewer_of, party.guests)
    async with ana as ana, sam as sam, phone as phone, tablet as tablet:
        menu(sam, "Change device", "Move my seat")
        type_a_code(phone, code_on_show(sam))
        assert "You have your seat back, Sam." in notices(phone)
        party.wait(3)
        assert "moved to another device" in page(sam).caption[0].text
        menu(tablet, "Change device", "Get my seat back", "Sam")
        assert "Tablet says they are Sam" in notices(ana)
        menu(ana, "Tablet says they are Sam", "Yes, move the seat")
        party.wait(3)
        assert party.guests[3].id == seat
