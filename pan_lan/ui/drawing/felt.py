"""The middle of the table: the trick under way, or the barrel."""

from collections.abc import Iterator

from pan_lan.client.scene import GameScene
from pan_lan.engine.cards import BARREL_SIZE, GHOST, hands_dealt
from pan_lan.engine.events import Drew, Ranked, Spun, TrickShown
from pan_lan.engine.tricks import standing
from pan_lan.ui.drawing import cards
from pan_lan.ui.drawing.blocks import Block, centre, centred, flow, line, paragraph, width_of
from pan_lan.ui.language import _
from pan_lan.ui.words import narration


def felt(game: GameScene, width: int, height: int, shimmer: int = 0) -> Block:
    picture: Block = []
    for picture in _pictures(game, width, shimmer):
        if len(picture) <= height and width_of(picture) <= width:
            break
    return picture


def _pictures(game: GameScene, width: int, shimmer: int) -> Iterator[Block]:
    """The same moment, from the largest drawing to the smallest."""
    if game.beat and isinstance(game.beat.event, Ranked):
        yield from _ranking(game, width)
        return
    if game.shows_a_pan:
        yield centre(cards.pop_gun(), width)
    for size in cards.SIZES:
        if game.board.stage == "trick":
            laid = _trick(game, size)
            spare = (width - len(laid) * size.width) // (len(laid) - 1)
            yield flow(laid, width, gap=min(2, spare) if spare >= 0 else 1).rows
        else:
            barrel, clicks = _barrel(game, size, shimmer)
            summary = "" if clicks is None else narration.barrel(clicks)
            yield [*flow(barrel, width).rows, line(centred(summary, width), "$muted")]


def _ranking(game: GameScene, width: int) -> Iterator[Block]:
    """Where rows are short the order goes, since the list of players shows it too."""
    title = line(_("Ranking: the biggest pile first"), "bold $text-accent")
    order = line(" → ".join(game.names[seat] for seat in game.board.order), "bold")
    ties = [line(reason) for reason in narration.ranking(game.board, game.names)]
    for texts in ([title, order, *ties], [title, *ties]):
        yield [row for text in texts for row in paragraph(text, width)]


def _trick(game: GameScene, size: cards.Size) -> list[Block]:
    beat, players = game.beat, len(game.names)
    trick = beat.event.trick if beat and isinstance(beat.event, TrickShown) else None
    blocks = []
    for place, name in enumerate([*game.names, _("Ghost")][: hands_dealt(players)]):
        won = False
        if trick and beat:
            card = trick.cards[place]
            won = beat.told and trick.winner == (GHOST if place == players else place)
            struck = beat.told and card not in standing(trick.cards)
            block = cards.face(card, size, chosen=won, struck=struck)
        else:
            block = cards.empty_place(size) if place in game.board.to_move else cards.back(size)
        label = _("You") if place == game.seat else name
        if place == game.seat and not trick and game.view and game.view.laid:
            label += f" ({game.view.laid})"
        style = "bold $text-success" if won else "bold" if place == game.seat else ""
        blocks.append([*block, line(centred(f"★{label}" if won else label, size.width), style)])
    return blocks


def _barrel(game: GameScene, size: cards.Size, shimmer: int) -> tuple[list[Block], int | None]:
    """The six cards, and the clicks showing unless the Pan is."""
    beat, clicks = game.beat, game.board.clicks
    if not (beat and isinstance(beat.event, Drew)):
        return [cards.click(size)] * clicks + [cards.back(size)] * (BARREL_SIZE - clicks), clicks
    spun = isinstance(beat.event, Spun)
    clicks = 0 if spun else clicks
    rest = [cards.back(size, shimmer if spun else 0)] * (BARREL_SIZE - clicks - 1)
    if not beat.told:
        return [cards.click(size)] * clicks + [cards.back(size, shimmer, True), *rest], clicks
    if beat.event.drew == "pan":
        return [cards.click(size)] * clicks + [cards.pan(size), *rest], None
    return [cards.click(size)] * clicks + [cards.click(size, True), *rest], clicks + 1
