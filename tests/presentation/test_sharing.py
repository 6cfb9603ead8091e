"""Three people pass one screen round."""

import asyncio
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from pan_lan.engine.moves import Play
from pan_lan.presentation.displays.standings import ResultDisplay
from pan_lan.presentation.presenters.review import ReviewPresenter
from pan_lan.presentation.sharing.local_player import LocalPlayer
from pan_lan.presentation.words.sharing import to_each
from pan_lan.protocol.requests import Promote, Remove
from pan_lan.protocol.room import Settings
from pan_lan.session.host.solo import playing_solo
from tests.support import rounds
from tests.support.evenings import Party
from tests.support.pages import menu, notices, opened_review, titles
from tests.support.party_visit import PartyVisit
from tests.support.shared_device import in_front_of

NAMES = ("Ana", "Léa", "Tom")


def family_at(party=None, names=NAMES):
    party = party or Party("Host")
    return party, [party.join(name, device="kitchen") for name in names]


def hand_of(party, guest):
    return list(party.game.view(party.playing.people.index(guest.id)).hand)


async def test_a_hand_shows_only_between_saying_who_you_are_and_choosing():
    party, (ana, _lea, tom) = family_at()
    party.deal()
    async with in_front_of(PartyVisit(ana)) as family:
        assert "Pass it to Ana" in family.caption and not family.cards
        assert titles(family.viewer) == ["I am Ana", "Someone else"]
        family.pick("Someone else", "I am Tom")
        assert family.cards == hand_of(party, tom) and family.caption.startswith("Tom, it is your")
        family.pick(titles(family.viewer)[0])
        assert titles(family.viewer) == ["I am Ana", "I am Léa"]
        assert [place.label for place in family.page.body.middle.places] == ["Host", *NAMES]
        family.lay_a_card("Ana")
        family.lay_a_card("Léa")
        assert not family.cards and "Waiting for Host" in family.caption
        party.guests[0].choose()
        assert "Pass it to Léa" in family.caption


async def test_the_second_half_of_a_double_tap_lifts_no_cover():
    party, guests = family_at()
    party.deal()
    async with in_front_of(PartyVisit(guests[0])) as family:
        family.lay_a_card("Ana")
        assert family.page
        family.now += 0.5
        assert family.page
        family.viewer.stack[-1].pick(0)
        assert not family.cards


async def test_a_key_that_goes_down_too_soon_and_is_held_lifts_no_cover():
    party, guests = family_at()
    party.deal()
    async with in_front_of(PartyVisit(guests[0])) as family:
        family.lay_a_card("Ana")
        guard = family.viewer.guard
        for wait in [0.6, 0.5, *[0.04] * 50]:
            assert family.page
            family.now += wait
            if guard.lets_through("enter"):
                family.viewer.stir()
                assert family.page
                family.viewer.stack[-1].pick(0)
        assert not family.cards


async def test_what_the_clock_laid_is_behind_the_cover_too():
    party, (ana, lea, _tom) = family_at(Party("Host", turn_seconds=5))
    party.deal()
    party.guests[0].choose()
    async with in_front_of(PartyVisit(ana)) as family:
        family.lay_a_card("Ana")
        family.pick("I am Tom")
        party.until(lambda: party.game.board.tricks and lea.scene.played_for_me)
        assert not family.cards and "lay a" not in family.caption + notices(family.viewer)
        family.pick("Someone else", "I am Léa")
        (move,) = lea.scene.played_for_me
        assert f"Played for you: lay a {move.card}" in family.caption


async def test_a_device_that_wakes_does_not_say_what_a_stand_in_laid():
    party, guests = family_at()
    party.deal()
    async with in_front_of(PartyVisit(guests[0])) as family:
        for guest in guests:
            guest.connected = False
        party.until(lambda: party.game.board.to_move == (0,))
        assert "Offline" in family.caption
        for guest in guests:
            guest.connected = True
        party.until(lambda: all(guest.scene.played_for_me for guest in guests))
        party.until(lambda: not guests[0].scene.myself.away)
        assert "lay a" not in notices(family.viewer) + family.caption.replace("to lay a card", "")


async def test_a_hand_stays_covered_when_the_only_other_person_leaves():
    party, (ana, lea) = family_at(names=NAMES[:2])
    party.deal()
    async with in_front_of(PartyVisit(ana)) as family:
        party.guests[0].send(Remove(lea.id))
        party.until(lambda: lea.scene.turned_away)
        assert "For Léa: The host removed you" in notices(family.viewer)
        assert titles(family.viewer) == ["I am Ana"]


def test_whoever_is_removed_is_named_even_if_the_room_lost_them_first():
    party, (ana, lea) = family_at(names=NAMES[:2])
    player = LocalPlayer(None, SimpleNamespace(scene=lea.scene))
    party.guests[0].send(Remove(lea.id))
    player.visit.scene = replace(ana.scene, me=player.scene.me)
    player.catch_up()
    assert (player.scene.myself, player.name) == (None, "Léa")


async def test_three_people_tap_only_for_what_they_decide():
    settings = Settings(3, pace="instant", turn_seconds=0)
    async with (
        playing_solo("Ana", settings, None, NAMES[1:]) as visit,
        in_front_of(visit, solo=True) as family,
    ):
        taps = []

        def is_over():
            return isinstance(family.page.body, ResultDisplay)

        while not is_over():
            await family.until(lambda: family.page.asked.decision or is_over())
            if not is_over():
                taps += [] if family.page.asked.is_nested else [family.caption]
                family.pick(titles(family.viewer)[family.page.asked.highlighted])
            await asyncio.sleep(0)
        record = visit.scene.checked.record
        assert family.page.body.cheer.removesuffix(" wins!") in NAMES
        assert [rank.is_me for rank in family.page.body.standings] == [True] * 3
    at_the_barrel = [e for e in record.entries if not isinstance(e.move, Play)]
    assert record.players == NAMES and not any(entry.auto for entry in record.entries)
    assert [tap.startswith("Pass it") for tap in taps[:18]] == [True, False] * 9
    assert all(
        tap.startswith(f"{NAMES[entry.seat]}, it is your turn!")
        for tap, entry in zip(taps[18:], at_the_barrel, strict=True)
    )


async def test_each_has_their_own_name_in_the_chat_and_their_own_review():
    party, (ana, _lea, _tom) = family_at()
    party.deal()
    party.finish()
    async with in_front_of(PartyVisit(ana)) as family:
        family.pick("Chat")
        family.write("Again!")
        family.pick("Tom")
        assert [(line.name, line.text) for line in party.evening.chat] == [("Tom", "Again!")]
        family.pick("Review", "Léa")
        viewer, record = family.viewer, party.results[-1].record
        reviews = [ReviewPresenter(viewer, record, name).page().body for name in NAMES]
        assert await opened_review(viewer) == reviews[1] != reviews[0]


async def test_one_sits_out_and_the_others_are_told_apart():
    _party, (ana, _lea, _tom) = family_at()
    async with in_front_of(PartyVisit(ana)) as family:
        assert family.caption.startswith("You are in the next game.")
        menu(family.viewer, "Sit out", "Léa")
        assert family.caption.startswith(
            "For Ana, Tom: You are in the next game. For Léa: You are watching."
        )
        family.pick("Ask for a seat")
        assert titles(family.viewer) == ["Léa", "Back"]


async def test_whoever_is_a_co_host_gives_the_devices_orders():
    party, (ana, _lea, tom) = family_at()
    async with in_front_of(PartyVisit(ana)) as family:
        party.guests[0].send(Promote(tom.id, True))
        assert notices(family.viewer).startswith("For Tom: You are a co-host.")
        family.pick("Deal")
        assert party.evening.seated


async def test_a_key_that_someone_else_presses_does_not_bring_back_a_child_who_has_gone():
    party, (ana, lea, tom) = family_at(Party("Host", turn_seconds=5))
    party.deal()
    for guest in (party.guests[0], ana, lea):
        guest.strategy = lambda view: Play(view.hand[0]) if view.hand else view.offers()[0].move
    party.until(lambda: tom.scene.benched)
    async with in_front_of(PartyVisit(ana)) as family:
        family.viewer.stir()
        assert tom.scene.benched
        menu(family.viewer, "I'm back", "Tom")
        party.until(lambda: not tom.scene.benched)


@pytest.mark.parametrize(("seats", "takes_turns"), [(3, True), (4, False)])
async def test_a_round_says_where_they_sit_and_what_each_got(seats, takes_turns):
    party, guests = family_at(Party("Host", arrangement=rounds.tournament(), seats=seats))
    async with in_front_of(PartyVisit(guests[0])) as family:
        party.deal()
        told = notices(family.viewer)
        assert told.count("Round 1: at table 1 are") == 1
        assert ("you take turns" in told) == takes_turns
        party.finish_round()
        places = [note.text for note in family.page.body.notes if note.text.startswith("For ")]
        assert len(places) == seats - 1 and "You" not in family.page.body.cheer


def test_someone_who_has_just_been_removed_is_not_spoken_to():
    party, (ana, lea, tom) = family_at()
    party.guests[0].send(Remove(lea.id))
    scenes = tuple(replace(ana.scene, me=guest.id) for guest in (ana, lea, tom))
    said = to_each(replace(ana.scene, sharers=scenes), lambda scene: str(scene.me))
    assert said == [f"For Ana: {ana.id}", f"For Tom: {tom.id}"]
