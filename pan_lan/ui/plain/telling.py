"""What a screen would draw, as lines."""

from collections.abc import Iterator, Sequence

from pan_lan.client.scene import GameScene, Scene, Told
from pan_lan.engine.events import Ranked, TrickShown
from pan_lan.protocol.refusals import refusal
from pan_lan.ui.language import _, explain
from pan_lan.ui.words import evening, narration, terms


def event_lines(told: Told, names: Sequence[str]) -> Iterator[str]:
    if isinstance(told.event, TrickShown):
        laid = zip([*names, _("Ghost")], told.event.trick.cards, strict=False)
        yield ", ".join(terms.labelled(name, str(card)) for name, card in laid) + "."
    yield narration.tell(told, names)
    if isinstance(told.event, Ranked):
        yield terms.labelled(_("The ranking"), ", ".join(names[s] for s in told.event.order)) + "."
        yield from narration.ranking(told.board, names)


def board_lines(game: GameScene) -> Iterator[str]:
    board = game.board
    if board.phase != "barrel":
        return
    for seat in board.order:
        pile = board.piles[seat]
        held = terms.cards(len(pile)) + (f" ({terms.listed(pile)})" if pile else "")
        yield terms.labelled(_("You") if seat == game.seat else game.names[seat], held) + "."
    yield terms.labelled(_("The barrel"), narration.barrel(board.clicks).replace(" ·", ",")) + "."


class Narrator:
    """Says each thing about an evening once, when it changes."""

    def __init__(self) -> None:
        self._newsreel = evening.Newsreel()
        self._said: dict[str, object] = {}

    def lines(self, scene: Scene) -> Iterator[str]:
        game = scene.game
        yield self._once("people", _people(scene))
        if game:
            yield self._once("game", _("Game {number}.").format(number=game.number))
        for item in self._newsreel.catch_up(scene):
            if not isinstance(item, Told):
                yield f"<{item.name}> {evening.chat(item)}"
            elif game:
                yield from event_lines(item, game.names)
        yield self._once("interruption", evening.interruption(scene))
        yield self._once("queue", evening.place_in_queue(scene) if scene.waits_for_a_seat else "")
        if scene.refusal and self._is_news("refusal", scene.refusal) and not scene.turned_away:
            yield explain(refusal(scene.refusal.reason))
        if game and game.is_over and self._is_news("result", game.number):
            yield evening.verdict(scene)
            for place, person in evening.standings(scene.room):
                yield f"{place}) {terms.labelled(person.name, evening.score(person))}"
        elif game and game.board.to_move and not game.beat:
            yield from self._turn(game)
        if scene.room.over:
            yield from evening.awards(scene.room)
            yield _("The evening is over. Thank you for playing!")

    def _turn(self, game: GameScene) -> Iterator[str]:
        if self._is_news("turn", (game.number, game.board.decision)):
            mine = game.seat in game.board.to_move
            yield from board_lines(game) if mine else [narration.waiting_for(game)]

    def _once(self, subject: str, sentence: str) -> str:
        return sentence if self._is_news(subject, sentence) else ""

    def _is_news(self, subject: str, state: object) -> bool:
        known, self._said[subject] = self._said.get(subject), state
        return known != state


def _people(scene: Scene) -> str:
    names = (
        f"{person.name} ({role})" if (role := evening.role(person, scene)) else person.name
        for person in scene.room.people
    )
    return terms.labelled(_("At the table"), ", ".join(names)) + "."
