"""Themes, and the filter for terminals that have nothing but ASCII."""

from typing import Final

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from pan_lan.presentation.ascii import spelt_in

THEMES: Final = {
    "dark": Theme(
        "pan-dark",
        primary="#5f7fd9",
        accent="#ffc145",
        success="#63d68a",
        warning="#ffc145",
        error="#ff6b6b",
        foreground="#eef0ea",
        background="#12261f",
        surface="#1b352c",
        panel="#244438",
        variables={"muted": "#9db3a7"},
    ),
    "light": Theme(
        "pan-light",
        primary="#39479e",
        accent="#9c4400",
        success="#176b37",
        warning="#8a5a00",
        error="#b3261e",
        foreground="#20202a",
        background="#fcfaf2",
        surface="#f0ecdc",
        panel="#e2dcc4",
        dark=False,
        variables={"muted": "#64625a"},
    ),
}


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(_cell_for_cell(text), style, control) for text, style, control in segments]


def _cell_for_cell(text: str) -> str:
    """A wide character takes two stand-ins, so that columns stay aligned."""
    return text if text.isascii() else "".join(spelt_in("ascii", c) * cell_len(c) for c in text)
