"""Keeping a name in Arabic or Hebrew from reordering the sentence around it.

Our own words all run from left to right, so whatever runs the other way in them is a name. Left
alone, it would pull the names, numbers and punctuation that follow it into its own direction.
"""

import re

_LETTER = r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
# A space, a hyphen, an apostrophe or a joiner may stand inside a name. A comma ends it.
_NAME = rf"{_LETTER}(?:(?:[ '\u2019\u200c\u200d-]|&#39;|&#x27;)*{_LETTER})*"
_IN_TEXT = re.compile(_NAME)
# What people typed is in a `bdi` of its own, and may be a whole sentence that runs right to left.
_IN_HTML = re.compile(rf"<bdi\b[^>]*>[^<]*|<[^>]*>|({_NAME})")
_RIGHT_TO_LEFT_ISOLATE, _END_OF_ISOLATE = "\u2067", "\u2069"


def isolated(sentence: str) -> str:
    return _IN_TEXT.sub(lambda name: _isolate(name[0]), sentence)


def isolated_in_html(html: str) -> str:
    """All its text must be escaped, so that each `<` starts a tag."""
    if not _IN_TEXT.search(html):
        return html
    return _IN_HTML.sub(lambda found: _isolate(found[1]) if found[1] else found[0], html)


def _isolate(name: str) -> str:
    return _RIGHT_TO_LEFT_ISOLATE + name + _END_OF_ISOLATE
