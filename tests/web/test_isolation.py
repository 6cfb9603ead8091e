import pytest

from pan_lan.protocol.text import clean_name
from pan_lan.web.isolation import isolated, isolated_in_html


def marked(text):
    return text.replace("\u2067", "[").replace("\u2069", "]")


@pytest.mark.parametrize(
    "sentence",
    [
        "Waiting for [שרה], [عبد الله] to lay a card…",
        "[שרה]: 5, [בן-דוד]: 3.",
        "Ana steals a 4 from [محمد].",
        "Thaïs, 小明 and 🦊 need nothing.",
    ],
)
def test_each_name_that_runs_right_to_left_is_isolated_whole(sentence):
    assert marked(isolated(sentence.replace("[", "").replace("]", ""))) == sentence


def test_attributes_and_what_people_typed_are_left_as_they_are():
    html = '<li data-key="שרה"><bdi>שלום, מה נשמע</bdi> {} wins</li>'
    assert marked(isolated_in_html(html.format("ג&#39;ון"))) == html.format("[ג&#39;ון]")


def test_a_name_cannot_bring_direction_controls_of_its_own():
    assert clean_name("\u2069\u202eשרה\u2067") == "שרה"
