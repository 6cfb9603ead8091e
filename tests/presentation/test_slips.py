"""Small things that a child would trip over."""

from pan_lan.presentation.language import Voice
from pan_lan.presentation.presenters.lesson import LessonPresenter
from pan_lan.presentation.viewer import Viewer
from pan_lan.presentation.words import evening
from pan_lan.protocol.requests import End
from pan_lan.store.profile import Profile
from tests.support.evenings import Party
from tests.support.pages import page, viewer_of


def a_viewer():
    return Viewer(Profile(None), Voice("en"))


async def test_the_lesson_answers_another_card_and_points_at_its_own_again():
    viewer = a_viewer()
    async with viewer.looking_at(lesson := LessonPresenter(viewer, "Ana")):
        before = lesson.page()
        lesson.read_out()
        lesson.pick(0)
        after = lesson.page()
        assert "in a real game" in after.caption[0].text and after.caption[1:] == before.caption
        assert after.asked.highlighted == before.asked.highlighted != 0
        assert lesson.read_out() == [line.text for line in after.caption]


async def test_no_guess_is_offered_once_a_pan_has_shown():
    party = Party("Ana", "Sam", "Zoe", seats=2, pace="normal")
    zoe = party.guests[2]
    party.deal()
    async with viewer_of(zoe) as viewer:
        party.play_until(lambda: zoe.scene.game and zoe.scene.game.board.phase == "barrel")
        assert "Who will win?" in page(viewer).asked.prompt
        party.play_until(lambda: zoe.scene.game.shows_a_pan)
        assert not page(viewer).asked.buttons and not zoe.scene.may_guess


def test_the_number_in_the_queue_counts_all_who_wait_ahead_and_nobody_who_plays():
    party = Party("Ana", "Sam", "Zoe", "Tom", "Eve", "Max", seats=2)
    waiting = party.guests[2:]
    assert [guest.scene.place_in_queue for guest in waiting] == [1, 2, 3, 4]
    party.deal()
    assert [guest.scene.place_in_queue for guest in waiting] == [1, 2, 3, 4]
    assert "number 3 in the queue" in evening.place_in_queue(waiting[2].scene)


async def test_lines_name_the_winner_of_an_evening_at_one_table():
    party = Party("Ana", "Sam", "Zoe", seats=2)
    party.deal()
    party.finish()
    party.guests[0].send(End())
    async with viewer_of(zoe := party.guests[2]) as viewer:
        assert f"{zoe.scene.room.result.winner} wins the evening!" in viewer.stack[-1].read_out()
