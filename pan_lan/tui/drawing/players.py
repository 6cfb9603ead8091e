"""Who is in the game, in turn order, with their piles."""

from collections.abc import Sequence
from typing import Final

from rich.cells import cell_len
from textual.content import Content

from pan_lan.presentation.displays.cards import Face
from pan_lan.presentation.displays.game import Player, Players
from pan_lan.tui.drawing.blocks import Block, line, padded
from pan_lan.tui.drawing.cards import SMALL, face, paper

TALL_ROWS: Final = SMALL.height

_PILE_WIDTH = 14
_FEWEST_WORTH_SHOWING = 3
_MARKS = {"out": "✗", "up": "▶", "laid": "✓", "waiting": " "}
_STYLES = {"out": "$muted", "up": "bold $text-accent"}


def natural_width(players: Players) -> int:
    return 2 + _longest_name(players) + 1 + len(players.longest_tag) + 1 + _PILE_WIDTH


def players(players: Players, width: int, height: int) -> Block:
    tags = (
        [players.longest_tag] if width >= natural_width(players) else [p.tag for p in players.rows]
    )
    tag_width = max(map(len, tags)) + 1
    name_width = min(_longest_name(players), max(4, width - 3 - tag_width - 9))
    pile_width = width - 3 - name_width - tag_width
    biggest = max(len(player.pile) for player in players.rows)
    size_width = 1 + max(cell_len(player.summary) for player in players.rows)
    is_tall, rows = height >= TALL_ROWS * len(players.rows), []
    for player in players.rows:
        name = f"{_MARKS[player.state]} {padded(player.name, name_width)} "
        row = line(name, _STYLES.get(player.state, ""))
        row += line(padded(player.tag, tag_width), "bold" if player.is_me else "$muted")
        row += _pile(player, size_width, pile_width, biggest)
        indent = width - pile_width + size_width
        rows += _spread(row, player.pile, width, indent) if is_tall else [row]
    return rows


def _longest_name(players: Players) -> int:
    return max(cell_len(player.name) for player in players.rows)


def _spread(row: Content, pile: Sequence[Face], width: int, indent: int) -> Block:
    """The same row on a big screen, with real cards if they fit."""
    if not pile or indent + len(pile) * SMALL.width > width:
        return [line(""), row, line("")]
    labels = [line(" " * indent), row.truncate(indent, pad=True), line(" " * indent)]
    faces = [face(card, SMALL) for card in pile]
    return [Content("").join(parts) for parts in zip(labels, *faces, strict=True)]


def _pile(player: Player, size_width: int, width: int, biggest: int) -> Content:
    """Its size, which sets the ranking and the prices, then as many of its cards as fit."""
    pile = [card.value for card in player.pile]
    if player.state == "out" or not pile:
        return line(player.summary, "$muted")
    room = width - size_width
    # Digits with no space between them would read as one long number.
    shape = " {} " if 3 * biggest <= room else "{} "
    shown = pile if 2 * len(pile) - 1 <= room else pile[: max(0, (room - 1) // 2)]
    if len(shown) < min(len(pile), _FEWEST_WORTH_SHOWING):
        return line(player.summary, "bold")
    faces = Content("").join(line(shape.format(card), paper(card)) for card in shown)
    rest = line("…" * (shown != pile), "$muted")
    return (line(padded(player.summary, size_width), "$muted") + faces + rest).truncate(width)
