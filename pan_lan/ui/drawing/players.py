"""Who is in the game, in turn order, with their piles."""

from rich.cells import cell_len
from textual.content import Content

from pan_lan.client.scene import GameScene
from pan_lan.engine.cards import Cards, Seat
from pan_lan.engine.events import Ranked, TrickShown
from pan_lan.protocol.room import Room
from pan_lan.ui.drawing.blocks import Block, line, padded
from pan_lan.ui.drawing.cards import SMALL, face, paper
from pan_lan.ui.language import _
from pan_lan.ui.words import terms

ROOMY_ROWS = SMALL.height
_PILE_WIDTH = 13


def natural_width(game: GameScene) -> int:
    return 2 + max(map(cell_len, game.names)) + 1 + _tag_width() + _PILE_WIDTH


def players(game: GameScene, room: Room | None, width: int, height: int) -> Block:
    board = game.board
    seats = [*board.order, *reversed(board.eliminated)] if board.order else [*board.seats]
    tags = {seat: _tag(game, room, seat) for seat in seats}
    tag_width = _tag_width() if width >= natural_width(game) else max(map(len, tags.values())) + 1
    name_width = min(max(map(cell_len, game.names)), max(4, width - 3 - tag_width - 9))
    pile_width, biggest = width - 3 - name_width - tag_width, max(map(len, board.piles))
    on_stage = board.to_move
    if game.beat:
        on_stage = (
            () if isinstance(game.beat.event, TrickShown | Ranked) else (game.beat.event.seat,)
        )
    gone = [*board.eliminated, *(on_stage if game.shows_a_pan else ())]
    roomy, rows = height >= ROOMY_ROWS * len(seats), []
    for seat in seats:
        out, up = seat in gone, seat in on_stage
        mark = "✗" if out else "▶" if up else "✓" if board.stage == "trick" else " "
        style = "$muted" if out else "bold $text-accent" if up else ""
        row = line(f"{mark} {padded(game.names[seat], name_width)} ", style)
        row += line(padded(tags[seat], tag_width), "bold" if seat == game.seat else "$muted")
        pile = board.piles[seat]
        row += line(f" {_('out')}", "$muted") if out else _pile(pile, pile_width, biggest)
        rows += _spread(row, pile, width, width - pile_width + 3) if roomy else [row]
    return rows


def _spread(row: Content, pile: Cards, width: int, indent: int) -> Block:
    """The same row on a big screen, with real cards if they fit."""
    if not pile or indent + len(pile) * SMALL.width > width:
        return [line(""), row, line("")]
    labels = [line(" " * indent), row.truncate(indent, pad=True), line(" " * indent)]
    faces = [face(card, SMALL) for card in pile]
    return [Content("").join(parts) for parts in zip(labels, *faces, strict=True)]


def _tag_width() -> int:
    return 1 + max(map(len, (_("you"), _("away"), _("stand-in"))))


def _tag(game: GameScene, room: Room | None, seat: Seat) -> str:
    person = room.person(game.people[seat]) if room else None
    wins = f"★{person.wins}" if person and person.wins else ""
    if seat == game.seat:
        return f"{_('you')} {wins}".strip()
    if seat in game.stood_in:
        return _("stand-in")
    if person and person.away:
        return _("away")
    return f"{_('bot') if person and person.level else ''} {wins}".strip()


def _pile(pile: Cards, width: int, biggest: int) -> Content:
    """Its size, which sets the ranking and the prices, then its cards if they fit."""
    if not pile:
        return line(" 0", "$muted")
    for shape in (" {} ", "{} ", "{}"):
        if 3 + (len(pile) if shape == "{}" else biggest) * len(shape.format(0)) <= width:
            faces = Content("").join(line(shape.format(card), paper(card)) for card in pile)
            return line(f"{len(pile):2} ", "bold") + faces
    return line(f"{terms.cards(len(pile)):>8}", "bold")
