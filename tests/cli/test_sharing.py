"""`--with`, and being asked for a name."""

import pytest

from pan_lan.store.profile import Profile
from tests.support.terminals import on_a_terminal

FIVE_MORE = [word for name in "BCDEF" for word in ("--with", name)]


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (["solo", "--with", "Léa", "--with", "lea"], "Someone called lea already plays"),
        (["join", "--name", "Ana", "--with", "ana"], "Someone called ana already plays"),
        (["solo", "--with", " "], "A player needs a name"),
        (["join", *FIVE_MORE, "--with", "G"], "Six people can share one device"),
        (["host", "--seats", 2, "--with", "Léa", "--with", "Tom"], "A table has 2 seats"),
        (["host", "--headless", "--with", "Léa"], "Leave out --headless"),
        (["solo", "--with", "Léa", "--bots", 5], "leaves 4 for bots"),
        (["solo", "--bots", 0], "A game needs two players"),
    ],
)
def test_a_slip_is_explained_before_anything_is_saved(pan_lan, words, why):
    process = pan_lan.run(*words)
    assert process.code == 2 and why in " ".join(process.stderr.replace("│", " ").split())
    assert not Profile.open().preferences.name


def test_in_plain_mode_a_hand_is_scrolled_away_before_the_next_person_is_called(pan_lan):
    words = ("--plain", "--pace", "instant", "--with", "Léa", "--bots", 1)
    solo = pan_lan.start("solo", "--name", "Ana", *words, env={"LINES": "30"})
    solo.line("Pass it to Ana")
    solo.type("\n\n")
    solo.line("Pass it to Léa")
    solo.type("q\n")
    assert solo.wait() == 0 and "Anyone who scrolls back" in solo.stdout
    hand, call = solo.stdout.split("Ana, it is your turn!")[1].split("\n" * 30)
    assert hand.count("worth") == 4 and "worth" not in call
    assert Profile.open().preferences.name == "Ana"


@pytest.mark.parametrize("command", [["solo"], ["host", "--port", 0]], ids=["solo", "host"])
def test_a_newcomer_is_asked_their_name_once(command):
    with on_a_terminal(*command, "--plain") as terminal:
        terminal.shows("What is your name?")
        terminal.send(b"\n")
        terminal.shows("A player needs a name")
        terminal.send("Zoé\n".encode())
        terminal.shows("At the table")
    assert Profile.open().preferences.name == "Zoé"
