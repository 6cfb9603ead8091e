"""Reading a screen in either language. A sentence is known by its English, as in the source."""

import gettext
import re
from functools import cache, lru_cache
from typing import NamedTuple

from pan_lan.presentation.displays.cards import Face
from pan_lan.presentation.displays.game import GameDisplay
from pan_lan.presentation.language import CATALOGUES
from pan_lan.presentation.text import Feed, Line

_WORDLESS = Feed | Face


class _NoSuchSentence(gettext.NullTranslations):
    """A check that looked for a sentence which is no longer said could never fail."""

    def gettext(self, message):
        raise LookupError(f"The game does not say: {message}")

    def ngettext(self, one, many, count):
        return self.gettext(one)


class Counted(NamedTuple):
    """One form of a sentence that has a plural."""

    one: str
    many: str
    count: int


def both_forms(one, many):
    return Counted(one, many, 1), Counted(one, many, 2)


@cache
def _french():
    french = gettext.translation("pan-lan", CATALOGUES, ["fr"])
    french.add_fallback(_NoSuchSentence())
    return french


def said(sentence, language):
    if isinstance(sentence, Counted):
        translation, sentence = _french().ngettext(*sentence), sentence[sentence.count > 1]
    else:
        translation = _french().gettext(sentence)
    return translation if language == "fr" else sentence


@cache
def pattern(sentence, language):
    """Each gap is a named group. A gap takes in no other sentence that is on the same line."""
    words = re.escape(said(sentence, language))
    words = re.sub(r"\b([Dd]|[Qq]u)e\\ (?=\\\{)", r"\1(?:e |')", words)
    named = set()

    def gap(found):
        is_a_repeat = found[1] in named
        named.add(found[1])
        return f"(?P={found[1]})" if is_a_repeat else f"(?P<{found[1]}>[^.!…:]+)"

    return re.compile(re.sub(r"\\\{(\w+)\\\}", gap, words))


def is_(sentence, text, language):
    return bool(pattern(sentence, language).fullmatch(text))


@lru_cache(maxsize=20_000)
def gaps(sentence, text, language):
    """What fills the gaps of this sentence, if the text has it, and otherwise None."""
    found = pattern(sentence, language).search(text)
    return found and {gap: filling.strip() for gap, filling in found.groupdict().items()}


def has(texts, language, *sentences):
    return any(gaps(each, text, language) is not None for text in texts for each in sentences)


@lru_cache(maxsize=20_000)
def by_addressee(text, language):
    """A text in its parts, each with the names that it is for. The first part is for everyone."""
    opening = re.escape(said("For {names}: {sentence}", language).removesuffix("{sentence}"))
    first, *rest = re.split(opening.replace(r"\{names\}", "([^.!…:]+)"), text)
    names = (tuple(each.split(", ")) for each in rest[::2])
    return [((), first), *zip(names, rest[1::2], strict=True)]


def parts(display, *kinds):
    """Everything of these kinds within a page's body, in order."""
    found = []
    for part in display:
        if isinstance(part, kinds):
            found.append(part)
        elif isinstance(part, tuple) and not isinstance(part, _WORDLESS):
            found += parts(part, *kinds)
    return found


def sentences(body):
    """With the names that stand alone. Those of a game's players and cards are left out."""
    stage = getattr(body, "stage", body)
    if isinstance(stage, GameDisplay):
        body = () if stage is body else body._replace(stage=None)
    found = parts(body, str, Line)
    return [part.text if isinstance(part, Line) else part for part in found if part]


def texts(sight, device):
    """All that can be read, but for the options and the running account."""
    found = [*sight.lines, *sight.banner, *(notice.text for notice in sight.notices)]
    if device.draws_pages and sight.pages:
        page, *dialogs = sight.pages
        found += [page.heading.title, *(line.text for line in page.caption), *sentences(page.body)]
        found += [dialog.asked.prompt for dialog in dialogs]
    return found


@lru_cache(maxsize=1)
def new_texts(person):
    """Each text as it appears, with the sight that it appears in."""
    found, before, pages = [], (), None
    for sight in person.device.sights:
        pages, pages_before = [(page.heading.title, *page[1:]) for page in sight.pages], pages
        if pages == pages_before and not (sight.lines or sight.notices or sight.banner):
            continue
        shown = dict.fromkeys(texts(sight, person.device))
        found += [(sight, text) for text in shown if text not in before]
        before = shown
    return found


def new_bodies(person, of_questions_too=False):
    """The body of the page behind any dialog, each time that it changes."""
    before = None
    for sight in person.device.sights:
        for page in sight.pages[:1]:
            if before != (before := (page.body, of_questions_too and page.asked.buttons)):
                yield sight, page.body
