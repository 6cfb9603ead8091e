import re

import pytest

from pan_lan.store.profile import Profile
from pan_lan.store.records import write_record
from tests.support.games import random_record


def test_enter_alone_finishes_a_solo_game_which_is_saved(pan_lan, home):
    solo = pan_lan.start("solo", "--plain", "--pace", "instant", "--name", "Thaïs")
    while "wins!" not in (line := solo.line()):
        if "[Enter]" in line:
            solo.type("\n")
    solo.line("Rematch")
    solo.type("q\n")
    assert solo.wait() == 0
    assert "Shuffle checked" in solo.stdout
    assert "\x1b" not in solo.stdout
    (record,) = (home / "records").glob("*.json")
    assert "Thaïs" in pan_lan.run("verify", record).stdout


def test_a_line_that_chooses_nothing_is_told_what_to_type(pan_lan):
    solo = pan_lan.start("solo", "--plain", "--pace", "instant")
    solo.type("9\n²\n?\nt hello\n2\n")
    solo.line("Trick 2 of 4")
    assert solo.stdout.count("Type a number from 1 to 4") == 2
    assert "Twins cancel" in solo.stdout
    assert "> hello" in solo.stdout
    solo.popen.stdin.close()
    assert solo.wait() == 0


def test_two_terminals_with_no_options_are_two_players_and_each_gets_its_seat_back(pan_lan):
    host = pan_lan.host("--seats", 2, "--turn-seconds", 0)

    def sit():
        guest = pan_lan.start("join", host.address, "--plain")
        return guest, re.search(r"([^:,]+) \(you\)", guest.line("(you)"))[1]

    def hand(guest):
        guest.line("Trick 1 of 4")
        return [guest.line() for _ in range(4)]

    guests = [sit(), sit()]
    assert guests[0][1] != guests[1][1]
    for (guest, name), dealt in [(each, hand(each[0])) for each in guests]:
        guest.kill()
        again, name_again = sit()
        assert (name_again, hand(again)) == (name, dealt)


def test_the_home_menu_leads_to_the_lesson_and_back(pan_lan):
    home = pan_lan.start("--plain")
    home.type("6\n")
    while "1. Play solo" not in (line := home.line()) or "You know all" not in home.stdout:
        if "[Enter]" in line and "Play solo" not in line:
            home.type("\n")
    home.type("q\n")
    assert home.wait() == 0
    assert "the mouse scares the elephant" in home.stdout
    assert "You know all the rules now" in home.stdout


@pytest.mark.parametrize("command", [["replay", "game.json"], ["review", "game.json"], ["learn"]])
def test_french_and_ascii_only_apply_to_every_command(pan_lan, tmp_path, command):
    write_record(random_record(3), tmp_path / "game.json")
    Profile.open().change(language="fr", ascii_only=True)
    process = pan_lan.start(*command, "--plain")
    process.popen.stdin.close()
    assert process.wait() == 0 and process.stdout.isascii()
    assert re.search("Entree|Thais", process.stdout) and re.search(" (pli|coup)", process.stdout)
