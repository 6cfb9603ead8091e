"""Text that somebody else typed, made safe to show."""

import unicodedata
from functools import lru_cache
from typing import Final

LONGEST_NAME: Final = 20
LONGEST_CHAT: Final = 200

# Controls, direction overrides, surrogates and private glyphs are obeyed, not shown.
_OBEYED = {"Cc", "Cf", "Cs", "Co"}
# The joiners hold family emoji and Persian words together.
_JOINERS = "\u200c\u200d"
# Unicode calls these letters and symbols, but they draw nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
_MOST_MARKS = 3


def clean(text: str, longest: int) -> str:
    """One line of at most `longest` characters, with nothing in it that a terminal would obey."""
    return _clean(text[: longest * 8], longest)


# Every heartbeat brings the same names and chat lines again.
@lru_cache(maxsize=512)
def _clean(text: str, longest: int) -> str:
    kept: list[str] = []
    marks = 0
    for character in unicodedata.normalize("NFC", text):
        category = unicodedata.category(character)
        marks = marks + 1 if category in ("Mn", "Me") else 0
        if character.isspace() or character in _BLANKS:
            kept.append(" ")
        elif marks <= _MOST_MARKS and (category not in _OBEYED or character in _JOINERS):
            kept.append(character)
    return " ".join("".join(kept).split())[:longest].strip(" " + _JOINERS)


def clean_name(name: str) -> str:
    return clean(name, LONGEST_NAME)


def lookalike(name: str) -> str:
    """The same for any two names that a player could take for one another."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(c for c in letters if unicodedata.category(c)[0] not in "MCZ")
