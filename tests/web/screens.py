"""Every screen of the page, at moments that a real host and clients reach by playing."""

import json
import re
from functools import cache, partial
from pathlib import Path
from unittest.mock import patch

import pan_lan.web
from pan_lan.engine.events import TrickShown
from pan_lan.presentation.displays.cards import every_face
from pan_lan.presentation.language import Voice
from pan_lan.presentation.presenters.phone import PhonePresenter
from pan_lan.presentation.presenters.wall import WallPresenter
from pan_lan.presentation.viewer import Viewer
from pan_lan.presentation.words.browser import ending, welcome
from pan_lan.protocol.refusals import refusal
from pan_lan.protocol.requests import End
from pan_lan.store.profile import Profile
from pan_lan.web.drawing import draw
from pan_lan.web.messages import Press
from pan_lan.web.screen import Screen
from tests.support import moments, nights
from tests.support.evenings import Party
from tests.support.pages import opened_review
from tests.support.party_visit import PartyVisit
from tests.web.phone import LAN_NAME

ORIGIN = f"http://{LAN_NAME}"
STATIC = Path(pan_lan.web.__file__).with_name("static")
FAULTS = Path(__file__).with_name("faults.js").read_text("utf-8")
_FILL = """async (regions) => {
    for (const id in regions) document.getElementById(id).innerHTML = regions[id];
    document.documentElement.classList.add("has-results");
    const table = document.getElementById("table");
    if (table) table.inert = Boolean(regions.box);
    if (table) table.hidden = Boolean(document.getElementById("ending"));
    (await import("/static/turns.js")).showTheTurn();
}"""


def _six_cards():
    return moments.reach(moments.staged(TrickShown), moments.LONG_NAMES, moments.varied)


def _busy_round():
    me = nights.mid_round()
    wall = nights.wall_at(lambda: me)
    me.party.play_until(lambda: wall.scene.game.shows_a_pan, moments.daring)
    return me


def _many_prizes():
    party = Party(*moments.LONG_NAMES)
    party.join("", wall=True)
    for game in range(4):
        party.deal()
        party.finish(moments.varied if game % 2 else moments.daring)
    party.guests[0].send(End())
    assert len(party.guests[0].scene.room.awards) >= 4
    return party.guests[0]


def _long_names(moment):
    return partial(moment, names=nights.LONG_NAMED_CROWD)


def _among_six(moment):
    """That moment at a full table, where every name is as long as a name can be."""

    def with_long_names():
        with patch.object(moments, "NAMES", moments.LONG_NAMES):
            return moment()

    return with_long_names


def _full_lobby():
    return Party(*moments.LONG_NAMES, pace="normal").guests[1]


def _shared_break():
    party = nights.after_rounds().party
    first, *_others = [party.join(name, device="kitchen") for name in ("Abi", "Bo", "Cy")]
    party.deal()
    party.finish_round(moments.daring)
    party.wait(5)
    return first


def _one_table():
    me = _six_cards()
    me.party.join("", wall=True)
    me.party.wait(0.1)
    return me


_long_round = _long_names(nights.mid_round)
_six_result = _among_six(moments.result)

# A moment, then the keys of shortcuts and the places of options that lead to the screen.
PHONE = {
    "lobby": (moments.queue,),
    "big-lobby": (nights.arranged,),
    "hosts-menu": (nights.arranged, "m"),
    "lesson": (moments.queue, 2),
    "trick": (moments.trick,),
    "cover": (partial(moments.passing, moments.LONG_NAMES),),
    "six-cards": (_six_cards,),
    "upset": (moments.upset,),
    "ranking": (moments.ranking,),
    "turn": (moments.turn,),
    "paying": (moments.turn, 1),
    "six-players": (moments.long_names,),
    "suspense": (moments.suspense,),
    "pan": (moments.pan,),
    "steal": (moments.steal,),
    "out": (moments.out,),
    "rules": (moments.turn, "?"),
    "chat": (moments.turn, "t"),
    "menu": (moments.watching, "m"),
    "preferences": (moments.watching, "m", -2),
    "tables": (nights.out_early, "w"),
    "result": (moments.result,),
    "review": (moments.result, 1),
    "replay": (moments.result, 1, 1),
    "podium": (moments.podium,),
    "adjourned": (moments.adjourned,),
    "break": (nights.last_of_all,),
    "champion": (nights.crowned,),
    "team-standings": (nights.in_teams, "i"),
    "invitation": (nights.arranged, "m", 0),
    "search": (nights.arranged, 3),
    "team-champion": (nights.crowned_in_teams,),
    "six-lobby": (_full_lobby,),
    "six-trick": (_among_six(moments.trick),),
    "six-ranking": (_among_six(moments.ranking),),
    "six-paying": (moments.long_names, 2),
    "six-pan": (_among_six(moments.pan),),
    "six-steal": (_among_six(moments.steal),),
    "six-out": (_among_six(moments.out),),
    "six-result": (_six_result,),
    "six-review": (_six_result, 1),
    "six-replay": (_six_result, 1, 1),
    "six-podium": (_among_six(moments.podium),),
    "long-round": (_long_round,),
    "out-early": (nights.out_early,),
    "standings": (_long_round, "i"),
    "long-break": (_long_names(nights.after_rounds),),
    "shared-break": (_shared_break,),
    "shared-standings": (_shared_break, "i"),
}
WALL = {
    "wall-lobby": nights.arranged,
    "wall-round": _busy_round,
    "wall-one-table": _one_table,
    "wall-break": nights.after_rounds,
    "wall-final": nights.final,
    "wall-champion": nights.crowned,
    "wall-teams": partial(nights.in_teams, teams=14),
    "wall-team-champion": nights.crowned_in_teams,
    "wall-prizes": _many_prizes,
    "wall-long-lobby": _long_names(nights.arranged),
    "wall-long-round": _long_round,
    "wall-long-break": _long_names(nights.after_rounds),
    "wall-long-champion": _long_names(nights.crowned),
}
PAGE = "http://192.168.1.5:18831/"
POSTERS = ("door", "ending")


@cache
def _reached(moment):
    return moment()


async def regions_of(name, language, theme):
    """What the server would send for this screen."""
    profile = Profile(None)
    profile.change(language=language, theme=theme)
    viewer = Viewer(profile, Voice(language))
    if name in WALL:
        wall, steps = nights.wall_at(lambda: _reached(WALL[name])), ()
        visit = PartyVisit(wall, PAGE)
        first = WallPresenter(viewer, visit, clock=lambda: wall.party.now)
    else:
        moment, *steps = PHONE[name]
        first = PhonePresenter(viewer, PartyVisit(_reached(moment), PAGE))
    async with viewer.looking_at(first):
        screen = Screen(viewer)
        regions = screen.frame().regions
        for step in steps:
            if isinstance(step, str):
                screen.obey(Press(step))
            else:
                front = viewer.stack[-1]
                button = (buttons := front.page().asked.buttons)[step]
                front.pick(buttons.index(button))
                if button.key == "v":
                    await opened_review(viewer)
            regions |= screen.frame().regions
    return regions


async def parts_of(name, language, theme):
    """The page less its script, and an expression that fills its regions as the script would."""
    shell = {"is_wall": name in WALL, "look": {"theme": theme, "reduced_motion": True}}
    with Voice(language).speaking():
        form = {"name": "", "longest_name": 20, "longest_password": 200, "cards": every_face()}
        kind = "door" if name == "door" else "table"
        html = draw(
            f"{kind}.html", welcome=welcome("Thaïs"), is_someone_else=False, **shell, **form
        )
        turned_away = draw("ending.html", ending=ending(refusal("locked")))
    regions = {"box": turned_away} if name == "ending" else {}
    if name not in POSTERS:
        regions = await regions_of(name, language, theme)
    return re.sub('<script type="module".*', "", html), f"({_FILL})({json.dumps(regions)})"


async def _serve(page, route):
    if file := route.request.url.rpartition("/")[2]:
        await route.fulfill(path=STATIC / file)
    else:
        await route.fulfill(body=page.html, content_type="text/html")


async def put_on(page, name, language="en", theme="dark"):
    """Show a screen with no server behind it."""
    if not hasattr(page, "html"):
        await page.route("**/*", partial(_serve, page))
    page.html, fill = await parts_of(name, language, theme)
    await page.goto(ORIGIN)
    await page.evaluate(fill)
