"""Every sentence that states a fact of the evening is true when it is shown."""

import re
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from pan_lan.protocol.epochs import ordinal
from tests.simulator import reading
from tests.simulator.checks.faults import (
    LAG,
    OUT_OF_TOUCH,
    Fault,
    accounts_for,
    spells,
    was_in_touch,
)
from tests.simulator.checks.sharing import users_at
from tests.simulator.referee import POINTS
from tests.simulator.sights import OPENS_AT


class Reader(NamedTuple):
    """Someone who is shown a sentence, and when."""

    party: object
    person: object
    at: float

    @property
    def referee(self):
        return self.party.referee

    @property
    def games(self):
        return [game for game in self.referee.games.values() if game.begun_at <= self.at]

    @property
    def own_games(self):
        return [game for game in self.games if self.person in game.players]

    def who(self, names):
        return {self.party.who_is(name) for name in re.split(", | and | et ", names)}

    def leaders(self):
        if self.at < self.referee.over_at:
            return set()
        standings, form = self.referee.final_standings, self.party.script.format
        players = {*standings.scores, *standings.podium} - self.party.removed
        best = max((standings.merit(player, form) for player in players), default=None)
        return {player for player in players if standings.merit(player, form) == best}

    def has_won_the_evening(self, winner):
        """At several tables, a tie-break picks one of the leaders."""
        is_shared = self.party.script.format == "one-table"
        return winner == self.leaders() if is_shared else winner <= self.leaders()

    def gets_no_other_round(self):
        later = (game for game in self.referee.games.values() if game.begun_at > self.at)
        is_seated = any(self.person in game.players and not game.is_final for game in later)
        # By the clock, whatever changes the pace of the evening can make room for another round.
        script = self.party.script
        return self.party.was_split or bool(script.minutes and script.mishaps) or not is_seated

    def knows_the_score_of_the_final(self, points):
        entries = (entry.rpartition(" (") for entry in points.split(", "))
        shown = {self.party.who_is(name): int(figure[:-1]) for name, _, figure in entries}
        accounts = [each.final for each in accounts_for(self.party, self.person, self.at)]
        return any(
            shown.items() <= final.items() and final.keys() - shown.keys() <= self.party.removed
            for final in accounts
        )

    def were_level_in_the_final(self, ahead, behind):
        account, form = self.referee.final_standings, self.party.script.format
        ahead, behind = map(self.party.who_is, (ahead, behind))
        is_level = account.final[ahead] == account.final[behind]
        return is_level and account.merit(ahead, form) >= account.merit(behind, form)

    def is_still_to_come(self, hour, minute):
        seconds = (int(hour) - OPENS_AT.hour) * 3600 + int(minute[:2]) * 60
        return seconds > self.at - 60 or not was_in_touch(self.party, self.person, self.at, self.at)

    def has_won(self, winner):
        # A game that is won as its host is lost may never be scored.
        won = (game for game in self.games if game.won_at <= self.at)
        return any(game.winner in winner for game in won)

    def was_placed(self, place, count, points):
        right_points = int(points.split()[0])
        return any(
            game.places[place - 1 : place] == (self.person,)
            and count in (None, len(game.places))
            and POINTS[len(game.places)][place - 1] == right_points
            for game in self.own_games
        )

    def sits_with(self, rivals, **where):
        return any(
            all(getattr(game, fact) == value for fact, value in where.items())
            and (not game.players or set(game.players) == {self.person, *self.who(rivals)})
            for game in self.games
        )

    def has_a_next_round(self):
        """The host's command says how many games there are. A screen has some seconds to hear."""
        begun = {ordinal(game.number) for game in self.games if game.begun_at < self.at - LAG}
        is_the_last = len(begun) >= self.party.script.games_planned
        return not (is_the_last and was_in_touch(self.party, self.person, self.at, self.at))

    def were_away(self, names, since=0):
        """A long list ends by counting the rest."""
        people = self.who(re.sub(r" (?:and|et) \d+ .*", "", names))
        return all(_was_away(self.party, person, since - LAG, self.at) for person in people)

    def missed_the_final(self, people):
        finals = [game for game in self.games if game.is_final]
        return bool(finals) and all(
            person not in finals[0].players and _was_away(self.party, person, 0, finals[0].begun_at)
            for person in people
        )

    def missed_rounds(self, count):
        dealt = [games for games in self.referee.rounds if games[0].begun_at <= self.at]
        missed = [games for games in dealt if all(self.person not in g.players for g in games)]
        return len(missed) >= int(count)

    def earned(self, points):
        """In their latest games that have ended, however many of them were missed."""
        ended = [game for game in reversed(self.own_games) if game.scored_at <= self.at]
        each = (POINTS[len(g.places)][g.places.index(self.person)] for g in ended)
        return self.party.was_split or int(points.split()[0]) in accumulate(each)

    def missed_a_shuffle(self):
        """A host that was away is no absence of theirs, and nor is being sent to another page."""
        if not (games := [game for game in self.own_games if game.won_at <= self.at]):
            return False
        begun_at, computer = games[-1].begun_at, self.person.computer
        if computer and any(0 <= at - begun_at <= LAG for at in computer.lost_a_packet_at):
            return True
        kinds = spells(self.party, self.person, begun_at - LAG, self.at)
        return not kinds.isdisjoint(("asleep", "stranded", "outage", "left", "not here yet"))


def _was_away(party, person, start, end):
    return not spells(party, person, start, end).isdisjoint((*OUT_OF_TOUCH, "walked off"))


_LOST_A_SEAT = reading.both_forms(
    "{names} was away, and lost their seat in the final.",
    "{names} were away, and lost their seats in the final.",
)
_MISSED_ROUNDS = reading.both_forms(
    "{count} round was dealt without you.", "{count} rounds were dealt without you."
)
# Each sentence, with what must hold. That is given the reader, and what fills the sentence's gaps.
CLAIMS = {
    "You are the champion!": lambda r: r.has_won_the_evening({r.person}),
    "{name} is the champion!": lambda r, name: r.has_won_the_evening(r.who(name)),
    "You win the evening!": lambda r: r.has_won_the_evening({r.person}),
    "{name} wins the evening!": lambda r, name: r.has_won_the_evening(r.who(name)),
    "{names} share the evening!": lambda r, names: r.who(names) == r.leaders(),
    "The final gave the top places.": lambda r: bool(r.referee.final_standings.podium),
    "The evening ended before anyone won the final, so points gave the places.": lambda r: (
        r.party.script.final_games and not r.referee.final_standings.podium
    ),
    "There was no final, so points gave the places.": lambda r: not r.party.script.final_games,
    "Points in the final: {points}.": Reader.knows_the_score_of_the_final,
    "{ahead} and {behind} tied in the final, but {ahead} was ahead before it.": (
        Reader.were_level_in_the_final
    ),
    "ends about {hour}:{minute}": Reader.is_still_to_come,
    "You are in the next round.": Reader.has_a_next_round,
    "You are in the next game.": Reader.has_a_next_round,
    "A game is under way. You are in the next one.": Reader.has_a_next_round,
    "Table full: you are number {place} in the queue.": lambda r, place: r.has_a_next_round(),
    "It is too late to get a seat. You can watch, and guess who wins.": Reader.gets_no_other_round,
    "{name} took over as the host.": lambda r, name: any(
        at <= r.at for at, _ in r.referee.takeovers
    ),
    "The evening is over.": lambda r: r.referee.over_at <= r.at,
    "You win!": lambda r: r.has_won({r.person}),
    "{name} wins!": lambda r, name: r.has_won(r.who(name)),
    "{name} won the last game.": lambda r, name: (
        r.referee.final_standings.games[-1].winner in r.who(name)
    ),
    "You win: {points}!": lambda r, points: r.was_placed(1, None, points),
    "Place {place} of {count}: {points}": lambda r, place, count, points: r.was_placed(
        int(place), int(count), points
    ),
    "Round {round}: you play at table {table}, with {rivals}.": lambda r, round, table, rivals: (
        r.sits_with(rivals, round=int(round), table=int(table))
    ),
    "Round {round}: at table {table} are {players}.": lambda r, round, table, players: any(
        (game.round, game.table) == (int(round), int(table))
        and (not game.players or set(game.players) == r.who(players))
        for game in r.games
    ),
    "You are in the final, against {rivals}!": lambda r, rivals: r.sits_with(rivals, is_final=True),
    "The host has paused the game.": lambda r: any(start <= r.at for start, _ in r.referee.pauses),
    "The host has stopped for now. Wait here: all goes on when they are back.": lambda r: (
        "host stopped" in spells(r.party, None, 0, r.at)
    ),
    "{name} has taken over as the host. Any game that was under way is dealt again.": (
        lambda r, name: any(at <= r.at and took.dealt_again for at, took in r.referee.takeovers)
    ),
    "The final is waiting for {names}.": lambda r, names: r.were_away(names, since=r.at - LAG),
    "Waiting for {names} to come back.": lambda r, names: r.were_away(names, since=r.at - LAG),
    **dict.fromkeys(_LOST_A_SEAT, lambda r, names: r.missed_the_final(r.who(names))),
    "You were away when the final began, so you lost your seat in it.": (
        lambda r: r.missed_the_final({r.person})
    ),
    **dict.fromkeys(_MISSED_ROUNDS, Reader.missed_rounds),
    "While you were away, a bot played for you and got {points}.": Reader.earned,
    "While you were away, your game ended and you got {points}.": Reader.earned,
    "your device missed it.": Reader.missed_a_shuffle,
    "✗ Shuffle rigged! Do not trust this host.": lambda r: False,
    "This host says things that make no sense. Do not trust it.": lambda r: False,
    "The screen hit a bug and started again. Nothing is lost.": lambda r: False,
}

# A device shows one verdict on a shuffle, which may be that of any of its people.
_OF_ANY_SHARER = ("your device missed it.",)


def sentences_are_true(party, person):
    for sight, text in reading.new_texts(person):
        if sight.pages and reading.is_(
            "Learn to play", sight.pages[0].heading.title, sight.language
        ):
            continue
        for names, part in reading.by_addressee(text, sight.language):
            for sentence, gaps in _claims_in(part, sight.language):
                readers = _readers(party, person, names, sight.at)
                holds = all
                if sentence in _OF_ANY_SHARER:
                    holds, readers = any, [Reader(party, u, sight.at) for u in person.on_the_device]
                if not holds(CLAIMS[sentence](reader, **gaps) for reader in readers):
                    yield Fault("untrue", f"untrue: {text}", person, sight.at)


def _readers(party, person, names, at):
    """On a shared device, a sentence that names nobody is said to everyone there."""
    people = [*map(party.who_is, names)] or person.on_the_device
    if person.sharers and not names:
        people = users_at(party, person, at)
    return [Reader(party, each, at) for each in people]


@lru_cache(maxsize=10_000)
def _claims_in(text, language):
    found = ((sentence, reading.gaps(sentence, text, language)) for sentence in CLAIMS)
    return [(sentence, gaps) for sentence, gaps in found if gaps is not None]
