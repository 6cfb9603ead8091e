"""Cards, in three sizes."""

from typing import Final, NamedTuple

from pan_lan.presentation.displays.cards import Face
from pan_lan.tui.drawing import art
from pan_lan.tui.drawing.blocks import DASHED, DOUBLE, ROUND, Block, Border, centred, framed, line


class Size(NamedTuple):
    width: int
    height: int


LARGE: Final = Size(17, 11)
MEDIUM: Final = Size(11, 5)
SMALL: Final = Size(5, 3)
SIZES: Final = (LARGE, MEDIUM, SMALL)

# These are the page's colours, from web/static/. They are the same on a light table and a dark one.
_INK, _CREAM, _RED, _GOLD = "#2b2118", "#fffaf0", "#c22f35", "#ffc145"
_PAPER = {1: "#ffe08a", 2: "#b5e6b0", 3: "#a8dcf5", 4: "#d9c6f7", 5: "#ffbe8f", 6: "#ffb3bd"}
_GREYED = f"{_INK} on #c9cfca"
_BACK = f"{_CREAM} on {_RED}"
_BACK_IN_HAND = f"bold {_GOLD} on {_RED}"
_CLICK = f"{_INK} on {_CREAM}"
PAN_STYLE: Final = f"bold {_CREAM} on {_RED}"


def paper(value: int) -> str:
    return f"{_INK} on {_PAPER[value]}"


def face(card: Face, size: Size, chosen: bool = False, struck: bool = False) -> Block:
    value, frame = card.value, DOUBLE if chosen else ROUND
    if size == SMALL:
        rows = framed([f"×{value}×" if struck else str(value)], size.width, frame)
    else:
        picture: tuple[str, ...] = art.ANIMALS[value]
        if size == LARGE:
            picture = ("", *art.NUMERALS[value], "", *picture, "")
        rows = framed(picture, size.width, frame, f" {value} ", card.animal)
        if struck:
            rows[size.height // 2] = "×" * size.width
    style = _GREYED if struck else paper(value)
    top, *rest = rows
    return [
        line(top, f"bold {style}"),
        *(line(row, f"bold {style}" if chosen else style) for row in rest),
    ]


def back(size: Size, shimmer: int = 0, chosen: bool = False) -> Block:
    width, height = size.width - 2, size.height - 2
    rows = [
        "".join("·◆"[(x + 2 * y + shimmer) % 4 == 0] for x in _about_zero(width))
        for y in _about_zero(height)
    ]
    if chosen:
        rows[height // 2] = centred(" ? ", width, "·")
    frame, style = (DOUBLE, _BACK_IN_HAND) if chosen else (ROUND, _BACK)
    return [line(row, style) for row in framed(rows, size.width, frame)]


def empty_place(size: Size) -> Block:
    return [line(row, "$muted") for row in _with_word("…", size, DASHED)]


def click(word: str, size: Size, chosen: bool = False) -> Block:
    word = "o" if size == SMALL else word
    return [
        line(row, f"bold {_CLICK}") for row in _with_word(word, size, DOUBLE if chosen else ROUND)
    ]


def pan(size: Size) -> Block:
    word = "PAN" if size == SMALL else "PAN!"
    return [line(row, PAN_STYLE) for row in _with_word(word, size, DOUBLE)]


def pop_gun() -> Block:
    """The toy gun, with its flag out."""
    flag = [line(centred(row, 21), PAN_STYLE) for row in art.PAN]
    stick = [line(""), line("=" * 23 + "o", "bold")]
    gun = [line(row, "bold $text-accent") for row in (*art.POP_GUN, " " * len(art.POP_GUN[0]))]
    beside = [*stick, *(line("  ") + row for row in flag)]
    return [left + right for left, right in zip(gun, beside, strict=True)]


def _about_zero(count: int) -> range:
    return range(-(count // 2), count // 2 + 1)


def _with_word(word: str, size: Size, frame: Border) -> list[str]:
    blank = [""] * ((size.height - 3) // 2)
    return framed([*blank, word, *blank], size.width, frame)
