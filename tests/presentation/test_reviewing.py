"""What a review says, to whom, and how long it can be opened."""

import asyncio
import re
from itertools import pairwise

import pytest
from msgspec.structs import replace

from pan_lan.bots.arena.match import Match, play
from pan_lan.bots.review import review, reviewer_of
from pan_lan.bots.solver import outlook
from pan_lan.presentation.language import Voice
from pan_lan.presentation.presenters.review import ReviewPresenter, open_review
from pan_lan.presentation.viewer import Viewer
from pan_lan.presentation.words import terms
from pan_lan.protocol.room import Settings
from pan_lan.store.profile import Profile
from tests.support.evenings import Party
from tests.support.games import UNSOLVED_RULES, random_record
from tests.support.moments import daring
from tests.support.pages import menu, notices, opened_review, page, pick, viewer_of


def after_a_game():
    party = Party("Ana", "Sam", bots=1)
    party.deal()
    party.finish(daring)
    return party, party.guests[1]


def story_for(name, record):
    return ReviewPresenter(Viewer(Profile(None), Voice("en")), record, name).page().body.story


@pytest.mark.parametrize("seed", range(3))
async def test_it_says_three_sentences_and_each_leads_to_its_moment_in_the_replay(seed):
    record, viewer = random_record(seed), Viewer(Profile(None), Voice("en"))
    judged, moves = review(record), []
    async with viewer.looking_at(ReviewPresenter(viewer, record, record.players[0])):
        sentences = page(viewer).body.story.text.splitlines()
        for title, sentence in zip(
            ("Key moment", "The choice", "The luck"), sentences, strict=True
        ):
            assert sentence.count(".") == 1 and not re.search(r"[Mm]ove \d|%|[-+]\d", sentence)
            pick(viewer, title)
            assert page(viewer).caption[-1].text == sentence
            moves.append(int(page(viewer).heading.corner.text.split()[1]))
            viewer.stack[-1].press("q")
    key_move, choice, luck = moves
    shifts = [abs(after[0] - before[0]) for before, after in pairwise(judged.chances)]
    assert shifts[key_move - 1] == max(shifts)
    assert record.entries[choice - 1].seat == 0
    strokes = [stroke[0] for stroke in judged.strokes_of_luck]
    assert strokes[luck] == (min if "unlucky" in sentences[2] else max)(strokes)
    assert sum(strokes) == pytest.approx(judged.accounts[0].luck)


def test_only_a_player_who_made_no_mistake_is_praised():
    outcomes = []
    play(Match(("expert", "random"), 3, seed=1), [1, 2, 3], outcomes.append)
    verdicts = set()
    for record in (outcome.record for outcome in outcomes):
        for seat, name in enumerate(record.players):
            told = story_for(name, record).text
            erred = any(mistake.seat == seat for mistake in review(record).mistakes)
            verdicts.add((erred, "it was better" in told, "you were right" in told))
    assert verdicts - {(False, False, False)} == {(True, True, False), (False, False, True)}


@pytest.mark.parametrize("moves", [0, 3, 4, 17])
def test_a_game_that_was_cut_short_has_a_story_for_everyone(moves):
    whole = random_record(0)
    record = replace(whole, entries=whole.entries[:moves])
    for name in (*record.players, ""):
        assert len(story_for(name, record).text.splitlines()) == (1 if moves < 4 else 3)


async def test_other_tasks_run_all_through_the_making_of_a_review(monkeypatch):
    weigh, weighed, between_turns = outlook.chances_over, [], []

    def counting(board, endings):
        weighed.extend(endings := list(endings))
        return weigh(board, endings)

    monkeypatch.setattr(outlook, "chances_over", counting)
    reviewer_of.cache_clear()
    async with viewer_of(after_a_game()[1]) as viewer:
        pick(viewer, "Review")
        pick(viewer, "Review")
        while len(viewer.stack) == 1:
            await asyncio.sleep(0)
            between_turns.append(len(weighed))
            weighed.clear()
    assert sum(between_turns) == 4000 and max(between_turns) <= 40


@pytest.mark.parametrize(
    ("language", "entry"), [("en", "Review the last game"), ("fr", "Analyser la dernière partie")]
)
async def test_the_last_game_can_be_reviewed_during_the_next(language, entry):
    party, sam = after_a_game()
    async with viewer_of(sam, language) as viewer:
        page(viewer)
        party.deal()
        menu(viewer, entry)
        assert (
            len((await opened_review(viewer)).curves[0].chances)
            == len(party.results[0].record.entries) + 1
        )


async def test_a_review_speaks_to_a_player_who_has_renamed_then_and_on_another_day():
    party, sam = after_a_game()
    record = party.results[-1].record
    sam.rename("Samuel")
    party.guests[0].rename("Sam")
    async with viewer_of(sam) as viewer:
        pick(viewer, "Review")
        assert (
            (await opened_review(viewer)).story == story_for("Sam", record) != story_for("", record)
        )
    viewer.profile.change(name="Samuel")
    assert ReviewPresenter(viewer, record).page().body.story == story_for("Sam", record)


async def test_a_review_does_not_take_a_watcher_for_the_player_whose_name_they_now_have():
    party, sam = after_a_game()
    watcher = party.join("Zoe", plays=False)
    sam.rename("Samuel")
    watcher.rename("Sam")
    async with viewer_of(watcher) as viewer:
        pick(viewer, "Review")
        assert (await opened_review(viewer)).story == story_for("", party.results[-1].record)


def test_under_unsolved_rules_the_lobby_says_how_experts_play(monkeypatch):
    assert "cautious" not in terms.settings_summary(Settings())
    monkeypatch.setattr(terms, "is_solved", lambda rules: False)
    assert "cautious" in terms.settings_summary(Settings())


async def test_under_unsolved_rules_a_review_says_why_it_does_not_open():
    async with viewer_of(after_a_game()[1]) as viewer:
        before = list(viewer.stack)
        open_review(viewer, random_record(1, 3, UNSOLVED_RULES))
        assert viewer.stack == before
        assert "odds are not known" in notices(viewer)
