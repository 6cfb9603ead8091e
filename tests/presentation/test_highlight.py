"""The highlight stays on its entry while others come and go."""

from pan_lan.presentation.questions.cursor import Cursor
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.protocol.requests import Claim
from tests.support.evenings import Party
from tests.support.pages import menu, notices, page, pick, titles, viewer_of


def highlighted(viewer):
    return titles(viewer)[page(viewer).asked.highlighted]


def someone_claims_a_seat(party, viewer):
    party.join("Phone").send(Claim(party.guests[1].id))
    assert "says they are" in notices(viewer)


async def test_it_stays_on_deal_when_one_guest_too_many_arrives():
    party = Party("Ana", *"BCDEF")
    async with viewer_of(party.guests[0]) as viewer:
        assert highlighted(viewer) == "Deal"
        party.join("G")
        assert titles(viewer)[0] == "Everyone plays" and highlighted(viewer) == "Deal"


async def test_back_leads_to_the_entry_that_was_opened_though_the_menu_has_grown():
    party = Party("Ana", "Sam")
    async with viewer_of(party.guests[0]) as viewer:
        menu(viewer, "People")
        someone_claims_a_seat(party, viewer)
        pick(viewer, "Back")
        assert titles(viewer)[0] == "Phone says they are Sam" and highlighted(viewer) == "People"


async def test_in_lines_a_new_entry_takes_no_other_entrys_number():
    party = Party("Ana", "Sam")
    async with viewer_of(party.guests[0]) as viewer:
        viewer.reads_lines = True
        menu(viewer)
        before = titles(viewer)
        someone_claims_a_seat(party, viewer)
        assert titles(viewer) == [*before, "Phone says they are Sam"]
        assert highlighted(viewer) == "Close"


def test_it_tells_namesakes_apart_and_follows_an_entry_whose_title_changes():
    cursor, ours = Cursor(), Option("Join Ana", "upstairs")
    cursor.ask(Question("", [ours, Option("Pause", "pause", key="z")]))
    cursor.ask(Question("", [Option("Join Ana", "kitchen"), *cursor.question.options]))
    assert cursor.index == 1
    cursor.highlight(2)
    cursor.ask(Question("", [ours, Option("Carry on", "carry on", key="z")]))
    assert cursor.index == 1


def test_a_default_leads_only_a_highlight_that_the_player_has_not_moved():
    solo, host, join = Option("Solo", 1), Option("Host", 2), Option("Join", 3)
    for moves, place in ([], 0), ([1, 0], 1):
        cursor = Cursor()
        cursor.ask(Question("", [solo, host], default_leads=True))
        for move in moves:
            cursor.highlight(move)
        cursor.ask(Question("", [join, solo, host]))
        assert cursor.index == place
