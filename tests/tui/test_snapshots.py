"""Every screen, in both languages. Each case first asserts the state that its picture shows."""

import re
from gettext import NullTranslations

import pytest

from pan_lan.host.people.teams import TEAM_NAMES
from pan_lan.presentation.displays.lobby import LobbyDisplay
from pan_lan.presentation.language import LANGUAGES, Voice
from pan_lan.presentation.page import MenuBox, ReadingBox
from pan_lan.presentation.presenters.lesson import LessonPresenter
from pan_lan.presentation.presenters.results import ResultsPresenter
from pan_lan.presentation.presenters.review import ReviewPresenter, whole_replay
from pan_lan.tui.drawing import art
from tests.support import moments, nights
from tests.support.desk import at_home, at_screen, at_table, at_wall, matches_snapshot
from tests.support.games import NAMES, random_record
from tests.support.results import TOURNAMENT

RECORD = random_record(3)


def table(moment, **options):
    return lambda voice: at_table(moment(), voice=voice, **options)


def wall(moment, **options):
    return lambda voice: at_wall(nights.wall_at(moment), voice=voice, **options)


def rounds(desk):
    return desk.visit.scene.room.rounds


def screen(presenter, *subject):
    return lambda voice: at_screen(lambda viewer: presenter(viewer, *subject), voice=voice)


def game(desk):
    return desk.visit.scene.game


def options(desk):
    return desk.page.asked.buttons


def shows(kind):
    return lambda desk: isinstance(desk.page.body, kind)


PHONE, BIG = (45, 32), (140, 46)

# Each name has how to get there, the keys to press, and what must then be true.
CASES = {
    "home": (
        lambda voice: at_home(voice=voice, name="Thaïs"),
        "",
        lambda d: options(d)[0].key == "s",
    ),
    "lobby": (table(moments.lobby), "", shows(LobbyDisplay)),
    "lobby-web": (
        table(moments.lobby, web="http://192.168.1.5:18831/"),
        "",
        lambda d: d.app.screen.query_one("#qr").region.height >= 15,
    ),
    "add-bot": (table(moments.lobby), "+", lambda d: len(options(d)) == 5),
    "settings": (table(moments.lobby), "s enter", lambda d: d.visit.scene.room.settings.seats == 2),
    "queue": (table(moments.queue), "", lambda d: d.visit.scene.me in d.visit.scene.room.queue),
    "trick": (table(moments.trick), "right", lambda d: game(d).board.to_move == (0, 2, 3)),
    "cover": (table(moments.passing), "", lambda d: not any(o.card for o in options(d))),
    "upset": (table(moments.upset), "", lambda d: 1 in game(d).beat.event.trick.cards),
    "ghost": (table(moments.ghost), "", lambda d: len(game(d).beat.event.trick.cards) == 3),
    "ranking": (table(moments.ranking), "", lambda d: game(d).board.stage == "turn"),
    "turn": (table(moments.turn), "", lambda d: all(o.available for o in options(d))),
    "pay": (table(moments.turn), "s", lambda d: options(d)[0].card.value == game(d).view.pile[0]),
    "long-names": (
        table(moments.long_names),
        "",
        lambda d: all(name in d.text for name in moments.LONG_NAMES),
    ),
    "suspense": (
        table(moments.suspense, reduced_motion=True),
        "",
        lambda d: game(d).beat.event.drew == "pan" and "PAN" not in d.text,
    ),
    "pan": (table(moments.pan), "", lambda d: art.PAN[1] in d.text),
    "dare": (table(moments.dare), "", lambda d: [o.key for o in options(d)] == ["x", "d"]),
    "steal": (
        table(moments.steal),
        "",
        lambda d: all(o.title in game(d).names for o in options(d)),
    ),
    "out": (table(moments.out), "", lambda d: d.visit.scene.may_guess and not d.highlighted),
    "paused": (table(moments.paused), "", lambda d: not any(o.available for o in options(d))),
    "offline": (table(moments.offline), "", lambda d: not options(d)),
    "adjourned": (table(moments.adjourned), "", lambda d: d.visit.scene.adjourned),
    "benched": (table(moments.benched), "", lambda d: len(d.visit.scene.played_for_me) >= 2),
    "leaving": (table(moments.turn), "q", lambda d: [o.key for o in options(d)] == ["q", "e", ""]),
    "result": (table(moments.result), "", lambda d: d.visit.scene.checked.verdict == "fair"),
    "podium": (table(moments.podium), "", lambda d: d.visit.scene.room.awards),
    "rules": (table(moments.turn), "?", shows(ReadingBox)),
    "menu": (table(moments.turn), "m", shows(MenuBox)),
    "preferences": (
        table(moments.turn),
        "m end up enter",
        lambda d: len(options(d)) == 7,
    ),
    "chat": (table(moments.turn), "t 1 2", lambda d: d.page.body.text == "12"),
    "narrow": (table(moments.long_names, size=(40, 24)), "", lambda d: game(d).asked),
    "phone": (table(moments.trick, size=PHONE), "", lambda d: game(d).asked),
    "phone-turn": (table(moments.turn, size=PHONE), "", lambda d: game(d).asked),
    "big": (table(moments.watching, size=BIG), "", lambda d: game(d).view is None),
    "big-trick": (table(moments.upset, size=BIG), "", lambda d: art.NUMERALS[6][1] in d.text),
    "crowded": (table(nights.crowded), "", lambda d: d.highlighted == options(d)[0].title),
    "formats": (table(nights.crowded), "enter", lambda d: "4" in d.highlighted),
    "arranged": (table(nights.arranged), "", lambda d: len(rounds(d).up_next) == 14),
    "out-early": (table(nights.out_early), "", lambda d: options(d)[-1].key == "w"),
    "finished-early": (table(nights.finished_early), "w", lambda d: rounds(d).phase == "playing"),
    "break": (table(nights.after_rounds), "", lambda d: rounds(d).phase == "break"),
    "last-of-all": (table(nights.last_of_all), "", lambda d: "14 " in d.text),
    "champion": (table(nights.crowned), "", lambda d: d.visit.scene.room.champion),
    "standings": (
        table(nights.in_teams),
        "i",
        lambda d: len(d.page.body.standings) == 14 and len(d.page.body.teams.entries) == 4,
    ),
    "invitation": (
        table(nights.arranged, web="http://192.168.1.5:18831/"),
        "m enter",
        lambda d: d.page.body.qr_code,
    ),
    "search": (table(nights.arranged), "- e x backspace l", lambda d: d.highlighted == "Eliot"),
    "team-champion": (table(nights.crowned_in_teams), "", lambda d: d.page.body.teams),
    "wall-teams": (wall(nights.in_teams, size=(100, 30)), "", lambda d: rounds(d).final_game == 2),
    "wall-lobby": (wall(nights.arranged), "", lambda d: "█" in d.text),
    "wall-round": (wall(nights.mid_round), "", lambda d: len(d.page.body.tables) == 4),
    "wall-small": (wall(nights.mid_round, size=(80, 24)), "", lambda d: "192.168" in d.text),
    "wall-break": (wall(lambda: nights.after_rounds(2)), "", lambda d: rounds(d).final_is_next),
    "wall-final": (wall(nights.final), "", lambda d: d.page.body.is_final),
    "wall-champion": (
        wall(nights.crowned),
        "",
        lambda d: all(name in d.text for name in nights.OFFICE),
    ),
    "ascii": (table(moments.upset, ascii_only=True), "", lambda d: d.text.isascii()),
    "learn": (screen(LessonPresenter, "Thaïs"), "", lambda d: "5" in d.highlighted),
    "replay": (
        screen(whole_replay, RECORD),
        "right right right left",
        lambda d: d.page.heading.corner.text.split()[1] == "8",
    ),
    "results": (
        screen(ResultsPresenter, TOURNAMENT),
        "",
        lambda d: len(d.page.body.rows) == 5,
    ),
    "review": (
        screen(ReviewPresenter, RECORD),
        "",
        lambda d: max(curve.chances[-1] for curve in d.page.body.curves) == 1,
    ),
}


class Wordless(NullTranslations):
    """A language with no letters, in which anything left untranslated stands out."""

    def gettext(self, text):
        return re.sub(r"(\{.*?\})|\w", lambda match: match[1] or "~", text)

    def ngettext(self, one, many, count):
        return self.gettext(many)


def words_in(text):
    return set(re.findall(r"[^\W\d_]{3,}", text))


def untranslated(text):
    names = " ".join(
        [
            *moments.NAMES,
            *moments.LONG_NAMES,
            *NAMES,
            *nights.OFFICE,
            *TEAM_NAMES,
            "Kitchen Mamie Moka Turbo",
        ]
    )
    commands = "pan-lan join watch --wall http"
    return words_in(text) - words_in(f"{names} {commands} Pan, t'es mort English")


async def pictures(name, tongues):
    """One screen, opened in the first tongue and then switched to each of the others."""
    opening, keys, holds = CASES[name]
    voice, shown = Voice(), []
    speak(voice, tongues[0])
    async with opening(voice) as desk:
        await desk.press(*keys.split())
        for tongue in tongues:
            speak(voice, tongue)
            desk.app.viewer.redraw()
            shown.append(await desk.look())
            assert tongue is Wordless or holds(desk), desk.text
    return shown


def speak(voice, tongue):
    voice.switch_to("en" if tongue is Wordless else tongue)
    if tongue is Wordless:
        voice.catalogue = Wordless()


ONE_OF_EACH_KIND = {"home", "lobby", "upset", "turn", "result", "champion", "review", "wall-small"}


@pytest.mark.parametrize(
    "name",
    [pytest.param(n, marks=() if n in ONE_OF_EACH_KIND else pytest.mark.thorough) for n in CASES],
)
async def test_a_screen_looks_as_it_did_in_each_language_and_no_word_escapes_translation(name):
    tongues = [*LANGUAGES, Wordless]
    # No preference can be changed while these are open, so they are worded once.
    openings = [[tongue] for tongue in tongues] if name in ("chat", "learn") else [tongues]
    *spoken, wordless = [text for each in openings for text in await pictures(name, each)]
    for code, text in zip(LANGUAGES, spoken, strict=True):
        matches_snapshot(f"{name}.{code}", text)
    # There the names themselves are respelt or cut.
    assert name in ("ascii", "narrow", "invitation") or untranslated(wordless) == set()
