"""What a screen would draw of a game, as lines."""

from collections.abc import Iterator, Sequence

from pan_lan.client.scene import GameScene, Told
from pan_lan.engine.events import Ranked, TrickShown
from pan_lan.presentation.language import _
from pan_lan.presentation.words import narration, terms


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
    yield narration.barrel(board.clicks) + "."
