"""Names, places, points and cards on a screen are those of the referee's account."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from pan_lan.presentation.displays.game import GameDisplay
from pan_lan.presentation.displays.middle import TrickDisplay
from pan_lan.presentation.displays.standings import PodiumDisplay
from tests.simulator import reading
from tests.simulator.checks.faults import Fault, accounts_for, stage_of
from tests.simulator.referee import Score

# A question's own mark follows its word at once in English, and a no-break space in French.
_LONE_MARK = re.compile(r"(^|[ '])\?($|[ ,.!'\u00a0\u202f])")
_HAVE_A_MARK = (
    "? Could not check the shuffle: {why}",
    "There is nothing to choose yet. Type ? for help.",
    "Type a number from 1 to {last}, or ? for help.",
    "Type a number and Enter. Also: ? for the rules, t WORDS to chat, m for more, q to leave.",
)
_LINE_OF_THE_STANDINGS = re.compile(r"(\d+)\) (.+?)[\u00a0\u202f]?: (\d.*)")


class _Row(NamedTuple):
    place: int
    name: str
    figures: list
    has_few_games: bool


def names_are_real(party, person):
    for sight, text in reading.new_texts(person):
        is_a_score = text.startswith("★")
        is_marked = _LONE_MARK.search(text) and not is_a_score
        if is_marked and not reading.has([text], sight.language, *_HAVE_A_MARK):
            yield Fault("names", f"a name is missing in: {text}", person, sight.at)
    played = {player for game in party.referee.games.values() for player in game.players}
    for sight, body in reading.new_bodies(person):
        game = getattr(body, "stage", body)
        for row in game.players.rows if isinstance(game, GameDisplay) else ():
            if party.who_is(row.name) not in played and not _is_the_lesson(sight):
                yield Fault("names", f"{row.name} played in no game", person, sight.at)


def standings_are_right(party, person):
    for sight, rows, is_the_last in _standings_shown(person):
        accounts = accounts_for(party, person, sight.at, is_the_last)
        wrongs = [_what_is_wrong(party, rows, account, sight.at) for account in accounts]
        if all(wrongs):
            yield Fault("standings", f"{wrongs[-1]}, in {rows}", person, sight.at)


def hands_stay_secret(party, person):
    for sight, body in reading.new_bodies(person, of_questions_too=True):
        game = getattr(body, "stage", body)
        is_a_trick = isinstance(game, GameDisplay) and isinstance(game.middle, TrickDisplay)
        if is_a_trick and not _is_the_lesson(sight):
            players = tuple(party.who_is(row.name) for row in game.players.rows)
            games = [g for g in party.referee.games.values() if g.players == players]
            buttons = sight.pages[0].asked.buttons
            held = Counter(button.card.value for button in buttons if button.card)
            # Which of a shared device's people may see it is for `sharing.py` to check.
            users = person.on_the_device
            if not any(_may_see(u, g, held, game.middle, sight.at) for g in games for u in users):
                yield Fault(
                    "hands", f"{sorted(held)} and {game.middle} are shown", person, sight.at
                )


def _may_see(person, game, held, trick, at):
    if game.dealt_at > at or (held and person not in game.players):
        return False
    if game.record is None:
        return True
    hands = game.record.deal.hands
    if held and not held <= Counter(hands[game.players.index(person)]):
        return False
    face_up = tuple(place.card.value for place in trick.places if place.card)
    return not face_up or face_up in game.tricks


def _is_the_lesson(sight):
    return reading.is_("Learn to play", sight.pages[0].heading.title, sight.language)


def _standings_shown(person):
    """Each as its rows, with whether the evening is over."""
    before = None
    for sight, body in reading.new_bodies(person) if person.device.draws_pages else ():
        ranks = _ranks_in(body)
        rows = [_row(sight, rank.place, rank.name, rank.score, rank.tie) for rank in ranks]
        shown = rows, isinstance(stage_of(sight.pages[0]), PodiumDisplay)
        if rows and shown != before:
            yield sight, *shown
        before = shown
    rows = []
    for sight in person.device.sights:
        if found := sight.lines and _LINE_OF_THE_STANDINGS.fullmatch(sight.lines[0]):
            rows.append(_row(sight, int(found[1]), found[2], found[3], found[3].split(", ")[-1]))
        elif rows:
            yield sight, rows, False
            rows = []


def _ranks_in(body):
    return (*getattr(body, "steps", ()), *getattr(body, "standings", ()))


def _row(sight, place, name, score, note):
    figures = [int(figure) for figure in re.findall(r"\d+", score)]
    return _Row(place, name, figures, reading.is_("too few games", note, sight.language))


def _what_is_wrong(party, rows, account, at):
    form = party.script.format
    players = [party.who_is(row.name) for row in rows]
    for player in account.scores:
        was_removed = any(
            s.kind == "removed" and s.start <= at for s in getattr(player, "spells", ())
        )
        if player not in players and not was_removed:
            return f"{player} is missing"
    for player, row in zip(players, rows, strict=True):
        wanted = _figures_of(account.scores.get(player, Score()), form)
        if row.figures[: len(wanted)] != wanted:
            return f"{player} should have {wanted}"
        if row.has_few_games != account.has_few_games(player, form):
            return f"it is wrong about whether {player} has too few games"
    merits = [account.merit(player, form) for player in players]
    if any(above < below for above, below in pairwise(merits)):
        return "the order is wrong"
    for number, ((place, name, *_), merit) in enumerate(zip(rows, merits, strict=True), 1):
        if place != (merits.index(merit) + 1 if form == "one-table" else number):
            return f"{name} is in the wrong place"
    return ""


def _figures_of(score, form):
    if form == "free-play":
        return [*divmod(round(score.points / max(1, score.games) * 10), 10), score.games]
    return [score.wins, score.games] if form == "one-table" else [score.points, score.wins]
