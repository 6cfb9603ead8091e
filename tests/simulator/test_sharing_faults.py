"""An evening with shared devices, and proof that the checks of sharing can fail."""

import pytest

from pan_lan.host.people import devices
from pan_lan.presentation.presenters import table
from pan_lan.presentation.sharing import hand_cover, scenes
from tests.simulator.checks import drawing
from tests.simulator.evening import simulate
from tests.simulator.script import Mishap, Part
from tests.simulator.test_evenings import A_SHORT_TOURNAMENT, require_no_fault

pytestmark = pytest.mark.thorough

TWO_FAMILIES = A_SHORT_TOURNAMENT._replace(
    bots=0,
    deputy="headless",
    cast=(
        Part("Ana", "host", "screen", "en"),
        Part("Sam", "player", "phone", "fr"),
        Part("Léa", "player", "screen", "en", shares_with="Ana"),
        Part("Tom", "player", "screen", "en", shares_with="Ana"),
        Part("Zoé", "player", "phone", "fr", shares_with="Sam"),
        Part("Yves", "player", "plain", "en"),
        Part("Inès", "player", "plain", "en", shares_with="Yves"),
    ),
)


@pytest.fixture(autouse=True)
def _without_textual(monkeypatch):
    monkeypatch.setattr(drawing, "SIZES", ())
    monkeypatch.setattr(drawing, "_drawn_shapes", set())


@pytest.mark.parametrize(
    ("mishap", "deputy"),
    [
        ("the host stops", "none"),
        ("the host crashes", "headless"),
        ("the host hands over", "headless"),
    ],
)
def test_everyone_on_a_device_plays_on_through_a_resume_or_a_change_of_host(mishap, deputy):
    mishaps = (Mishap(mishap, "a break", 30),)
    party = require_no_fault(TWO_FAMILIES._replace(length=2, deputy=deputy, mishaps=mishaps))
    assert bool(party.referee.takeovers) == (deputy != "none")
    assert all(
        party.referee.final_standings.scores[sharer].games == 2 for sharer in party.people[3:]
    )


def no_cover_comes_back(patch):
    catch_up = hand_cover.HandCover.catch_up

    def and_lift_it(cover, choosing):
        if cover._last_holder and choosing:
            cover._waiting, cover._lifted = [], None
            catch_up(cover, choosing)
            cover.lift(choosing[0].me)
        catch_up(cover, choosing)

    patch.setattr(hand_cover.HandCover, "catch_up", and_lift_it)


def the_wrong_hand_is_uncovered(patch):
    lift = hand_cover.HandCover.lift
    patch.setattr(hand_cover.HandCover, "lift", lambda c, _: lift(c, c._waiting[-1].person))


def a_hand_stays_in_sight(patch):
    shared_scene = scenes.shared_scene
    patch.setattr(scenes, "shared_scene", lambda *them: shared_scene(*them[:3], True))


def the_host_parts_them(patch):
    patch.setattr(devices, "groups", lambda players: [])


def everyone_is_called_you(patch):
    patch.setattr(table, "for_all_to_read", lambda scene: scene)


@pytest.mark.parametrize(
    ("plant", "check"),
    [
        (no_cover_comes_back, "hands"),
        (the_wrong_hand_is_uncovered, "hands"),
        (a_hand_stays_in_sight, "hands"),
        (the_host_parts_them, "seats"),
        (everyone_is_called_you, "untrue"),
    ],
)
def test_a_planted_fault_is_caught(plant, check, monkeypatch):
    plant(monkeypatch)
    _party, faults = simulate(TWO_FAMILIES._replace(deputy="none", final_games=0))
    assert check in {fault.check for fault in faults}
