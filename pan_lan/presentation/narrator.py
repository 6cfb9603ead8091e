"""An evening as lines, for whoever does not see it drawn."""

from collections.abc import Iterator, Sequence

from pan_lan.client.scene import GameScene, Scene
from pan_lan.engine.cards import MOST_SEATS
from pan_lan.presentation.displays import status
from pan_lan.presentation.displays.lobby import plan
from pan_lan.presentation.displays.standings import places_of_sharers, round_cheer
from pan_lan.presentation.feed import Happened, Newsreel
from pan_lan.presentation.language import _
from pan_lan.presentation.text import Line
from pan_lan.presentation.words import (
    absence,
    evening,
    fairness,
    hosts,
    narration,
    rounds,
    schedule,
    scores,
    sharing,
    teams,
    terms,
)
from pan_lan.presentation.words.transcript import board_lines, event_lines
from pan_lan.protocol.epochs import ordinal
from pan_lan.protocol.room import Person, PersonId
from pan_lan.protocol.rounds import Rounds


class Narrator:
    """Says each thing about an evening once, when it changes."""

    def __init__(self) -> None:
        self._newsreel = Newsreel()
        self._said: dict[str, object] = {}
        self._people: dict[PersonId, str] = {}

    def invitation(self, lines: Sequence[Line]) -> Iterator[str]:
        if self._is_news("invitation", lines):
            yield from (line.text for line in lines)

    def lines(self, scene: Scene, tally: str = "", prompt: str = "") -> Iterator[str]:
        """`tally` follows a game's result. `prompt` is read out next, and need not be repeated."""
        game, room = scene.game, scene.room
        yield self._comings_and_goings(scene)
        yield self._once("sharing", sharing.what_lines_cannot_hide() if scene.sharers else "")
        if not room.dealt_rounds:
            yield self._once("plan", " ".join(line.text for line in plan(scene)))
        if game and room.rounds and not game.is_over:
            yield self._once("game", f"{status.where_we_are(scene, 'game')}.")
        elif game and not room.rounds:
            yield self._once("game", _("Game {number}.").format(number=ordinal(game.number)))
        for item in self._newsreel.catch_up(scene):
            if isinstance(item, Happened):
                yield from event_lines(*item)
            else:
                yield f"<{item.name}> {evening.chat(item)}"
        yield self._once("interruption", evening.interruption(scene))
        how_long = self._once("wait", absence.how_long(room))
        yield "" if how_long in prompt else how_long
        yield self._once("end", schedule.when_it_ends(scene))
        yield self._once("deputy", hosts.deputy_line(room))
        yield self._once("played", evening.played_for_me(scene))
        place = self._once("queue", evening.why_no_seat(scene))
        yield "" if place in prompt else place
        if game and game.is_over and self._is_news("result", game.number):
            yield fairness.verdict(scene).text
            yield from () if room.rounds else _standings(scene)
            yield tally
        elif game and game.board.to_move and not game.beat:
            yield from self._turn(game)
        if room.dealt_rounds:
            yield from self._round(scene, room.dealt_rounds)
        if room.over:
            yield scores.what_gave_the_places(room)
            yield absence.who_missed_the_final(room, scene.me)
            yield evening.champion(scene)
            yield from evening.awards(room)
            yield _("The evening is over. Thank you for playing!")

    def _comings_and_goings(self, scene: Scene) -> str:
        """A crowd is listed once, and after that only who has changed."""
        known, self._people = self._people, {p.id: _label(p, scene) for p in scene.room.people}
        if known == self._people:
            return ""
        if not known or len(self._people) <= MOST_SEATS:
            return terms.labelled(_("At the table"), ", ".join(self._people.values())) + "."
        now = self._people
        groups = {
            _("Arrived"): [now[person] for person in now if person not in known],
            _("Now"): [
                now[person] for person in now if known.get(person, now[person]) != now[person]
            ],
            _("Gone"): [known[person] for person in known if person not in now],
        }
        return " ".join(
            f"{terms.labelled(kind, ', '.join(who))}." for kind, who in groups.items() if who
        )

    def _round(self, scene: Scene, now: Rounds) -> Iterator[str]:
        room, mine = scene.room, scene.my_table
        if scene.is_in_a_game:
            # News of the room can wait until this player has no move to think about.
            return
        for summary in now.tables:
            if summary.state == "over" and self._is_news(f"table {summary.number}", summary.game):
                is_mine = summary == mine and not now.is_final
                told = round_cheer(scene, now) if is_mine else rounds.state(summary, room)
                yield terms.labelled(rounds.table_name(summary.number), told)
                yield from places_of_sharers(scene) if summary == scene.own_table else ()
        is_scored = now.phase == "break" or room.over
        if is_scored and self._is_news("standings", (now.round, now.is_final)):
            yield from _standings(scene)
            yield scores.my_tie(room, scene.me)
        if not room.over:
            yield self._once("next", rounds.what_is_next(room, now))

    def _turn(self, game: GameScene) -> Iterator[str]:
        if self._is_news("turn", (game.number, game.board.decision)):
            mine = any(seat in game.board.to_move for seat in game.own_seats)
            yield from board_lines(game) if mine else [narration.waiting_for(game)]

    def _once(self, subject: str, sentence: str) -> str:
        return sentence if self._is_news(subject, sentence) else ""

    def _is_news(self, subject: str, state: object) -> bool:
        known, self._said[subject] = self._said.get(subject), state
        return known != state


def _standings(scene: Scene) -> Iterator[str]:
    yield from map(scores.read_out, scores.ranks(scene.room, scene.me))
    yield teams.read_out(teams.scores(scene.room))


def _label(person: Person, scene: Scene) -> str:
    return f"{person.name} ({role})" if (role := evening.role(person, scene)) else person.name
