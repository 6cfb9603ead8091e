"""From a presenter's pages to regions, and from a tap to a choice."""

import re
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import get_args

import pytest
from msgspec import to_builtins

from pan_lan.presentation.displays.middle import Middle
from pan_lan.presentation.displays.wall import WallDisplay
from pan_lan.presentation.language import Voice
from pan_lan.presentation.page import Tabletop
from pan_lan.presentation.presenters.phone import PhonePresenter
from pan_lan.presentation.viewer import Viewer
from pan_lan.protocol.requests import End, Say
from pan_lan.store.profile import Profile
from pan_lan.web.messages import Back, Escape, Pick, Press
from pan_lan.web.screen import Screen
from tests.support import moments, nights
from tests.support.evenings import Party
from tests.support.pages import opened_review
from tests.support.party_visit import PartyVisit
from tests.web.bare_page import BarePage

SPIN = 1


@asynccontextmanager
async def screen_of(guest):
    """The screen, and a function that gives all that it now shows."""
    viewer, page = Viewer(Profile(None), Voice("en")), BarePage(None)
    async with viewer.looking_at(PhonePresenter(viewer, PartyVisit(guest))):
        screen = Screen(viewer)

        def look():
            # The table follows the evening even while another page hides it.
            viewer.stack[0].page()
            page.frames.append(to_builtins(frame := screen.frame()))
            page.regions |= frame.regions
            return page

        yield screen, look


async def test_a_double_tap_on_spin_does_not_pick_the_card_that_pays():
    me = moments.turn()
    decision = me.party.game.board.decision
    async with screen_of(me) as (screen, look):
        tap = Pick(look().serial, SPIN)
        screen.obey(tap)
        screen.obey(tap)
        assert "Which card pays" in look().text and me.party.game.board.decision == decision
        screen.obey(Pick(look().serial, SPIN))
        assert me.party.game.board.decision > decision


async def test_a_tap_that_the_clock_overtook_does_not_answer_the_next_trick():
    me = moments.trick()
    async with screen_of(me) as (screen, look):
        late = Pick(look().serial, 0)
        me.party.until(lambda: me.scene.game.asked and me.scene.game.board.tricks)
        screen.obey(late)
        assert me.scene.game.asked and "Trick 2 of 4" in look().text


async def test_nothing_that_is_sent_while_the_card_turns_tells_the_pan():
    me = moments.suspense()
    async with screen_of(me) as (_screen, look):
        stage, caption = look().regions["stage"], look().regions["caption"]
        assert 'data-cue="breath"' in stage and "PAN!" not in stage + caption
        me.party.until(lambda: me.scene.game.shows_a_pan)
        assert 'data-cue="pan"' in look().regions["stage"] and "PAN!" in look().regions["caption"]


@pytest.mark.parametrize(
    ("folder", "union"),
    [("bodies", Tabletop), ("bodies", WallDisplay.__annotations__["stage"]), ("middles", Middle)],
)
def test_all_that_a_table_or_a_wall_can_show_has_a_template(folder, union):
    templates = {path.name for path in (files("pan_lan.web") / "templates" / folder).iterdir()}
    assert {f"{kind.__name__}.html" for kind in get_args(union)} <= templates


@pytest.mark.parametrize("pastime", ["Learn to play", "Review"])
async def test_a_game_that_starts_behind_another_page_is_confirmed_before_any_tap_plays(pastime):
    party = Party("Ana", "Zoe")
    ana, zoe = party.guests
    if pastime == "Review":
        party.deal()
        party.finish()
    ana.send(Say("Hello!"))
    async with screen_of(zoe) as (screen, look):
        screen.obey(Pick(look().serial, look().choices[pastime]))
        if pastime == "Review":
            await opened_review(screen._viewer)
        late_tap = Pick(look().serial, 0)
        party.deal()
        assert "game has started" in look().text and look().suggested is None
        for gesture in late_tap, Escape(), Press("q"):
            screen.obey(gesture)
        assert list(look().choices) == ["Go to my game"]
        confirmation = Pick(look().serial, 0)
        screen.obey(confirmation)
        screen.obey(confirmation)
        assert "Trick 1 of 4" in look().text and not party.record.entries
        assert "Hello!" in look().text and look().toasts == []


async def test_the_podium_takes_the_place_of_the_lesson():
    party = Party("Ana", "Zoe")
    async with screen_of(party.guests[1]) as (screen, look):
        screen.obey(Pick(look().serial, look().choices["Learn to play"]))
        party.guests[0].send(End())
        assert "The evening is over" in look().text


async def test_in_a_tournament_the_standings_are_one_tap_away():
    async with screen_of(nights.mid_round(nights.OFFICE[:7])) as (screen, look):
        assert "Standings" in look().regions["shortcuts"]
        screen.obey(Press("i"))
        assert all(name in look().regions["box"] for name in nights.OFFICE[:7])


async def test_back_undoes_one_step_and_at_the_table_asks_before_leaving():
    async with screen_of(moments.turn()) as (screen, look):
        screen.obey(Pick(look().serial, SPIN))
        assert "Pull" not in look().choices
        screen.obey(Back())
        assert "Pull" in look().choices
        screen.obey(Back())
        assert "cannot play without you" in look().text
        screen.obey(Back())
        assert "Pull" in look().choices


@pytest.mark.parametrize(
    ("suffix", "too_new"), [(".js", r"\?\.\D|\?\?|\|\|=|&&="), (".css", r":is\(.*\{|\binset:")]
)
def test_no_file_has_syntax_that_an_old_television_cannot_read(suffix, too_new):
    """These are the usual slips. test_television.py runs the browser itself."""
    static = files("pan_lan.web").joinpath("static").iterdir()
    sources = {f.name: f.read_text("utf-8") for f in static if f.name.endswith(suffix)}
    assert sources and [name for name, text in sources.items() if re.search(too_new, text)] == []
