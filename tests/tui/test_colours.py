"""A card has the same colours on a laptop as on a phone."""

import re
from pathlib import Path

import pytest
from rich.color import Color, ColorSystem

import pan_lan.web
from pan_lan.presentation.displays.cards import every_face
from pan_lan.tui.drawing import cards

STATIC = Path(pan_lan.web.__file__).with_name("static")
STYLES = "".join((STATIC / name).read_text("utf-8") for name in ("page.css", "cards.css"))


def on_the_page(selector):
    """The last colour in that rule, which is the one beneath any pattern."""
    rule = re.search(rf"(?:^|}} ){re.escape(selector)} {{([^}}]*)}}", STYLES, re.MULTILINE)[1]
    colour = re.findall(r"#\w{6}\b|--\w+(?=\))", rule)[-1]
    return colour if colour[0] == "#" else re.search(rf"{colour}: (#\w+)", STYLES)[1]


def in_a_terminal(block):
    (background,) = {span.style.rpartition(" on ")[2] for row in block for span in row.spans}
    return background


@pytest.mark.parametrize(
    ("selector", "block"),
    [
        *((f".v{face.value}", cards.face(face, cards.MEDIUM)) for face in every_face()),
        (".trick .cancelled .card", cards.face(every_face()[0], cards.MEDIUM, struck=True)),
        (".back", cards.back(cards.MEDIUM)),
        (".blank", cards.click("click", cards.MEDIUM)),
        (".bang", cards.pan(cards.MEDIUM)),
    ],
)
def test_a_card_has_the_pages_colour(selector, block):
    assert in_a_terminal(block) == on_the_page(selector)


def test_the_six_animals_still_differ_in_a_terminal_of_256_colours():
    papers = (in_a_terminal(cards.face(face, cards.SMALL)) for face in every_face())
    assert len({Color.parse(each).downgrade(ColorSystem.EIGHT_BIT).number for each in papers}) == 6
