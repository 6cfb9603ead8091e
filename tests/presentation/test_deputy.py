"""Naming a deputy, handing over and taking over, through pages and picks alone."""

import re

import pytest

from pan_lan.host.people.codes import deputy_code, host_code
from pan_lan.presentation.words.fairness import verdict
from pan_lan.protocol.requests import Arrange, Promote
from pan_lan.session.guest.deputy_status import DeputyStatus
from tests.support.deputies import Relay
from tests.support.pages import menu, notices, page, pick, titles, viewer_of
from tests.support.rounds import tournament


class OwnLaptop:
    """What a `GuestDeputy` is to a presenter, for a guest of a `Relay`."""

    def __init__(self, guest):
        self.guest, self.laptop = guest, None

    @property
    def deputy_status(self):
        standby, now = self.laptop and self.laptop.standby, self.guest.party.now
        if standby and standby.is_host_silent(now):
            return DeputyStatus("host-silent", standby.turnout(now))
        return DeputyStatus("standing-by" if standby else "off")

    def stand_by(self, code=None):
        self.laptop = self.guest.party.add_a_deputy(self.guest, code)

    def take_over(self):
        self.laptop.take_over()
        self.guest.party.wait(0.1)


def evening():
    party = Relay("Ana")
    sam, _zoe = party.join("Sam", laptop="Sam's"), party.join("Zoe")
    return party, OwnLaptop(sam)


async def test_a_host_is_nudged_asks_a_guest_and_hands_over_in_one_choice():
    party, own = evening()
    party.guests[0].send(Arrange(tournament(2)))
    async with viewer_of(party.guests[0]) as ana, viewer_of(own.guest, deputy=own) as sam:
        assert "Choose a deputy" in page(ana).body.plan[-1].text
        menu(ana, "The evening", "Deputy")
        assert titles(ana) == ["Ask Sam", "Show the deputy code", "Back"]
        pick(ana, "Ask Sam")
        assert "The host asks you to be the deputy" in notices(sam)
        menu(sam, "Keep a spare copy")
        assert "Deputy: Sam" in page(ana).body.others and len(page(ana).body.plan) == 1
        menu(ana, "Hand over to Sam")
        assert "Sam is the host" in notices(ana)
        pick(ana, "Stay as a guest")
        assert "Deal round 1" in titles(ana) and own.guest.scene.is_owner


async def test_a_co_host_who_asks_is_approved_by_the_word_on_both_screens():
    party, own = evening()
    party.guests[0].send(Promote(own.guest.id, True))
    async with viewer_of(party.guests[0]) as ana, viewer_of(own.guest, deputy=own) as sam:
        menu(sam, "Keep a spare copy", "Ask the host")
        word = re.search(r"this: (\w+)", notices(sam))[1]
        menu(ana, "Sam asks to be the deputy")
        assert word in page(ana).asked.prompt
        pick(ana, "Yes, make it the deputy")
        party.wait(1.1)
        assert "Sam is the deputy" in notices(ana)


async def test_each_code_is_shown_only_where_it_is_asked_for():
    party, _own = evening()
    async with viewer_of(party.guests[0]) as ana:
        for picks, shown, hidden in (
            (("The evening", "Deputy", "Show the deputy code"), deputy_code, host_code),
            (("People", "Co-hosts", "Show the host code"), host_code, deputy_code),
        ):
            menu(ana, *picks)
            notices(ana)
            prompt = page(ana).asked.prompt
            assert shown(party.evening) in prompt and hidden(party.evening) not in prompt
            pick(ana, "Close")


async def test_a_deputy_is_warned_unless_most_guests_have_come_and_then_everyone_is_told():
    party, own = evening()
    own.stand_by(deputy_code(party.evening))
    zoe = party.guests[2]
    async with viewer_of(own.guest, deputy=own) as sam, viewer_of(zoe, "fr") as french:
        party.laptops[0].is_up = zoe.connected = False
        party.wait(7)
        assert "1 of 2" in page(sam).caption[0].text and page(sam).asked.highlighted is None
        pick(sam, "Take over")
        assert titles(sam) == ["Take over anyway", "Cancel"]
        pick(sam, "Cancel")
        zoe.connected = True
        party.wait(1)
        assert "Sam peut prendre le relais" in page(french).caption[0].text
        pick(sam, "Take over")
        assert "recommencent" in notices(french)


@pytest.mark.parametrize("starts_afresh", [False, True], ids=["a laptop", "a phone"])
def test_a_game_that_is_dealt_again_is_unchecked_because_of_the_takeover(starts_afresh):
    party, own = evening()
    own.stand_by(deputy_code(party.evening))
    zoe = party.guests[2]
    party.deal()
    party.wait(1)
    party.laptops[0].is_up = False
    zoe.connected = not starts_afresh
    party.wait(7)
    own.take_over()
    party.wait(10)
    if starts_afresh:
        zoe.restart()
        zoe.broker, zoe.connected = own.laptop, True
    party.play_until(lambda: zoe.scene and zoe.scene.checked)
    assert verdict(zoe.scene).text == "? Could not check the shuffle: Sam took over as the host."
