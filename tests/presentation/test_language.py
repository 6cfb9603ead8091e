import re
from string import Formatter

import pytest

from pan_lan.cli.parser import parser
from pan_lan.presentation.language import LANGUAGES, Voice, _, explain, system_language
from pan_lan.runtime.problem import Problem
from scripts import translate

OTHERS = [code for code in LANGUAGES if code != "en"]


def path_of(code):
    return translate.LOCALES / code / "LC_MESSAGES" / "pan-lan.po"


def fields(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("code", OTHERS)
def test_every_string_in_the_source_is_translated(code):
    catalogue = translate.read(path_of(code))
    catalogue.update(translate.template(), no_fuzzy_matching=True)
    assert translate.untranslated(catalogue) == [], "run scripts/translate.py"


@pytest.mark.parametrize("code", OTHERS)
def test_a_translation_keeps_the_details_of_its_original(code):
    for message in list(translate.read(path_of(code)))[1:]:
        pairs = zip(message.id, message.string, strict=True) if message.pluralizable else None
        for original, translation in pairs or [(message.id, message.string)]:
            assert fields(translation) == fields(original), original


def test_no_sentence_takes_pan_lan_to_be_on_the_path():
    commands = "|".join(each.name for each in parser(words=()).registered_commands)
    messages = (str(message.id) for message in translate.read(path_of("fr")))
    assert not [text for text in messages if re.search(rf"pan-lan ({commands})\b", text)]


@pytest.mark.parametrize("code", OTHERS)
def test_the_compiled_catalogue_is_current(code):
    compiled = path_of(code).with_suffix(".mo").read_bytes()
    assert compiled == translate.compiled(translate.read(path_of(code)))


@pytest.mark.parametrize(
    ("setting", "code"), [("fr_CA.UTF-8", "fr"), ("de:fr:en", "fr"), ("de_DE", "en"), ("C", "en")]
)
def test_the_language_comes_from_the_system(monkeypatch, setting, code):
    monkeypatch.setenv("LANGUAGE", setting)
    assert system_language() == code


def test_a_problem_within_a_problem_is_translated_and_its_details_cleaned():
    inner = Problem("There is no {card} in this hand. Lay a card from it.", card="\x1b7")
    with Voice("fr").speaking():
        told = explain(Problem("Move {move} breaks the rules. {why}", move=3, why=inner))
    assert told.startswith("Le coup 3 enfreint les règles. Il n'y a pas de 7 ")


@pytest.mark.parametrize(
    "words",
    [
        "d'Alice",
        "d'Éliot",
        "d'inès",
        "d'Yves",
        "d'Hélène",
        "de Yuki",
        "de Thaïs",
        "de {0}",
        "de 小明",
    ],
)
def test_french_elides_before_a_name_that_starts_with_a_vowel(words):
    with Voice("fr").speaking():
        sentence = _("Waiting for {name} to lay a card…")
        assert sentence.format(name=words[2:].strip()) == f"On attend la carte {words}…"


def test_errors_and_help_are_french_on_a_french_system(pan_lan):
    french = {"LANGUAGE": "fr"}
    assert "Impossible de lire" in pan_lan.run("replay", "nothing.json", env=french).stderr
    assert "Ouvrir une table" in pan_lan.run("--help", env=french).stdout
