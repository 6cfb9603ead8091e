"""The review of a game: everyone's chances, and what decided them."""

from typing import NamedTuple

from pan_lan.presentation.text import Section


class Curve(NamedTuple):
    name: str
    chances: tuple[float, ...]
    """After the deal, and then after each move."""
    last: str


class ReviewDisplay(NamedTuple):
    title: str
    curves: tuple[Curve, ...]
    turning_point: int | None
    findings: tuple[Section, ...]
    story: Section
    """It comes first, and needs no figure to be understood."""
