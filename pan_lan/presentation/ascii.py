"""The nearest ASCII to any text."""

import sys
import unicodedata
from functools import lru_cache

_LOOKALIKES = {
    "+": "╭╮╰╯┌┐└┘├┤",
    "#": "╔╗╚╝║█▉▊▋▌▍▎▏▆▇",
    "=": "═━▅",
    "-": "─╌–—−▔",
    "|": "│╎▐",
    ">": "▶→»›",
    "<": "←«◀",
    "^": "▲↑",
    "v": "▼↓✓",
    "x": "✗×",
    "*": "★◆",
    ".": "·…",
    '"': "▀“”",
    "'": "’‘",
    "_": "▁▂▃",
    "m": "▄",
    "o": "œ",
}
_NEAREST = {fancy: plain for plain, fancies in _LOOKALIKES.items() for fancy in fancies}


def terminal_is_ascii() -> bool:
    """Of the screen, which is drawn on stderr."""
    return not (sys.__stderr__ and sys.__stderr__.encoding.lower().startswith("utf"))


def spelt_in(encoding: str, text: str) -> str:
    """An old code page has the accents, if not the marks and arrows."""
    if text.isascii():
        return text
    return "".join(c if c.encode(encoding, "ignore") else _nearest(c) for c in text)


@lru_cache(maxsize=1024)
def _nearest(character: str) -> str:
    if character.isascii():
        return character
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return ""
    bare = _NEAREST.get(character) or unicodedata.normalize("NFKD", character)[0]
    return bare if bare.isascii() else "?"
