"""What really happened: the games as they were dealt and recorded, and the standings they give.

The referee listens on the network, as anyone may. It takes the host's word for who was dealt in and
when, and works out every point and place from the records by itself.
"""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from math import inf

from pan_lan.engine.record import replay
from pan_lan.protocol.epochs import ordinal
from pan_lan.protocol.news import Broadcast, RoomNews, TableNews
from pan_lan.protocol.packing import unpack
from tests.simulator.sights import now

SIGNATURE_SIZE = 64
# By the number of players, from the winner down, as in docs/hosting.md.
POINTS = {2: (12, 0), 3: (12, 6, 0), 4: (12, 8, 4, 0), 5: (12, 9, 6, 3, 0), 6: (12, 10, 7, 5, 2, 0)}


@dataclass
class Game:
    number: int
    table: int
    round: int
    """At one table, each game is a round."""
    is_final: bool
    begun_at: float
    dealt_at: float = inf
    won_at: float = inf
    """When its last move was made. The screens tell it some seconds later."""
    scored_at: float = inf
    players: tuple = ()
    """By seat: a person, or a bot's name."""
    living: int = 6
    record: object = None
    places: tuple = ()
    """The players, from the winner down."""
    winner: object = None
    tricks: tuple = ()
    """The cards of each, by seat."""
    was_dealt_again: bool = False
    is_a_second_deal: bool = False


@dataclass
class Score:
    points: int = 0
    wins: int = 0
    games: int = 0


@dataclass
class Standings:
    """After some of the games."""

    at: float
    games: tuple[Game, ...]
    final_games: int
    scores: dict = field(default_factory=dict)
    final: Counter = field(default_factory=Counter)
    """The points of the final's games."""
    podium: tuple = ()
    """The players of a finished final."""

    def __post_init__(self):
        for game in self.games:
            if game.is_final:
                self.final.update(dict(zip(game.places, POINTS[len(game.places)], strict=True)))
                continue
            for player, points in zip(game.places, POINTS[len(game.places)], strict=True):
                score = self.scores.setdefault(player, Score())
                score.points += points
                score.wins += player == game.places[0]
                score.games += 1
        if sum(game.is_final for game in self.games) >= self.final_games:
            self.podium = tuple(self.final)

    def merit(self, player, form):
        """More is better. Those with the same may come in any order, or share a place."""
        score = self.scores.get(player, Score())
        if form == "one-table":
            return (score.wins,)
        honour = 1 + self.final[player] if player in self.podium else 0
        shared_by = max(1, score.games) if form == "free-play" else 1
        has_played, is_regular = score.games > 0, not self.has_few_games(player, form)
        return has_played, honour, is_regular, score.points / shared_by, score.wins

    def has_few_games(self, player, form):
        """In free play: some, but fewer than half as many as the most active player."""
        most = max((score.games for score in self.scores.values()), default=0)
        return form == "free-play" and 0 < self.scores.get(player, Score()).games < most / 2

    def team_places(self, team_of):
        """For each team that has played: its place, its points and its games."""
        members = {}
        for player, team in team_of.items():
            if team and player in self.scores:
                members.setdefault(team, []).append(self.scores[player])
        points = {team: sum(s.points for s in scores) for team, scores in members.items()}
        games = {team: sum(s.games for s in scores) for team, scores in members.items()}
        each = {team: games[team] / len(members[team]) for team in members}
        merit = {t: (2 * each[t] >= max(each.values()), points[t] / games[t]) for t in members}
        better = {t: sum(other > merit[t] for other in merit.values()) for t in members}
        return {team: (better[team] + 1, points[team], games[team]) for team in members}


class Referee:
    def __init__(self, who_is, final_games):
        """`who_is` gives the person who goes by a name, and a bot's name as it is."""
        self.games: dict[int, Game] = {}
        self.standings = [Standings(0, (), final_games)]
        """As they stood after each game, on whichever computer it was scored."""
        self.host = None
        """The computer that most lately began to host."""
        self.over_at = inf
        self.pauses, self.takeovers = [], []
        self._who_is, self._final_games = who_is, final_games
        self._rooms, self._scored = {}, {}
        """Both by computer, since two may host at once."""

    @property
    def room(self):
        """Less its people and standings, which the referee does not take from the host."""
        return self._rooms.get(self.host)

    @property
    def played(self):
        """The games that count, in the order that they ended."""
        return tuple(self._scored.get(self.host, ()))

    @cached_property
    def final_standings(self):
        """For when the evening has taken place."""
        return Standings(self.over_at, self.played, self._final_games)

    @property
    def under_way(self):
        unfinished = (game for game in self.games.values() if game.scored_at == inf)
        return [game for game in unfinished if not game.was_dealt_again]

    @property
    def rounds(self):
        """The games that were begun together, in order."""
        begun = Counter(game.begun_at for game in self.games.values())
        return [[game for game in self.games.values() if game.begun_at == at] for at in begun]

    def first_game_of_the_final(self, before):
        """If it had ended by then, and so a final's game that begins then is a later one."""
        return next((g for g in self.played if g.is_final and g.scored_at <= before), None)

    def hear(self, computer, packet):
        kind = {"table": Broadcast, "room": RoomNews}.get(packet.topic.split("/")[3])
        if kind is None or (kind is Broadcast and self._plays_rounds(computer, packet.topic)):
            return
        kind = TableNews if packet.topic[-1].isdigit() else kind
        news = unpack(packet.payload[SIGNATURE_SIZE:], kind)
        if kind is RoomNews:
            if news.changes.rest:
                self._hear_room(computer, news.changes.rest)
        elif kind is TableNews:
            if computer in self._rooms:
                self._hear_table(computer, news.table, news.shuffle, news.game, news.result)
        elif not news.in_rounds:
            if room := news.room:
                self._hear_room(computer, room)
            self._hear_table(computer, 1, room and room.shuffle, news.game, room and room.result)

    def _plays_rounds(self, computer, topic):
        return topic.endswith("/table") and getattr(self._rooms.get(computer), "rounds", None)

    def _hear_room(self, computer, room):
        before, self._rooms[computer] = self._rooms.get(computer), room
        if before is None:
            inherited = self._scored.get(self.host, [])
            self._scored[computer] = inherited[: room.takeover.games] if room.takeover else []
            self.host = computer
        if room.takeover and room.takeover != (before and before.takeover):
            self.host = computer
            self.takeovers.append((now(), room.takeover))
        if room.paused != bool(self.pauses and self.pauses[-1][1] == inf) and computer is self.host:
            self.pauses.append((now(), inf) if room.paused else (self.pauses.pop()[0], now()))
        if room.over and not room.adjourned and computer is self.host:
            self.over_at = min(self.over_at, now())

    def _hear_table(self, computer, table, shuffle, news, result):
        if shuffle:
            self._game(computer, shuffle.game, table)
        if news:
            game = self._game(computer, news.number, table)
            game.dealt_at, game.living = min(game.dealt_at, now()), len(news.board.living)
            game.players = game.players or tuple(map(self._who_is, news.names))
            if news.board.stage == "over" and game.won_at == inf:
                game.won_at, game.winner = now(), game.players[news.board.order[0]]
        if result and result.record:
            self._score(computer, self._game(computer, result.game, table), result.record)

    def _game(self, computer, number, table):
        if number not in self.games:
            earlier = [g for g in self.games.values() if ordinal(g.number) == ordinal(number)]
            for game in earlier:
                game.was_dealt_again = True
            rounds = self._rooms[computer].rounds
            where = (rounds.round, rounds.is_final) if rounds else (ordinal(number), False)
            self.games[number] = Game(number, table, *where, now(), is_a_second_deal=bool(earlier))
        return self.games[number]

    def _score(self, computer, game, record):
        if game.record is None:
            board = replay(record).board
            game.players = tuple(map(self._who_is, record.players))
            seats = board.winner, *reversed(board.eliminated)
            game.record, game.places = record, tuple(game.players[seat] for seat in seats)
            game.winner, game.tricks = game.places[0], tuple(each.cards for each in board.tricks)
            game.won_at, game.scored_at = min(game.won_at, now()), now()
        scored = self._scored[computer]
        if not any(each is game for each in scored):
            scored.append(game)
            self.standings.append(Standings(now(), tuple(scored), self._final_games))
