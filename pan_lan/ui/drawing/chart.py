"""Everyone's chance to win, move by move: a strip of bars for each player."""

from collections.abc import Sequence

from rich.cells import cell_len

from pan_lan.bots.review import Review
from pan_lan.ui.drawing.blocks import Block, line, padded
from pan_lan.ui.words.terms import percent

_BARS = " ▁▂▃▄▅▆▇█"
_COLOURS = ("$text-accent", "$text-primary")


def chart(review: Review, names: Sequence[str], width: int, rows_each: int) -> Block:
    name_width = min(max(map(cell_len, names)), max(3, width // 4))
    columns, moves = max(2, width - name_width - 7), len(review.chances)
    sampled = [min(moves - 1, (column + 1) * moves // columns) for column in range(columns)]
    rows = []
    for seat, name in enumerate(names):
        chances = [review.chances[move][seat] for move in sampled]
        # Any chance at all gets a sliver, so that a strip ends only when its player is out.
        eighths = [max(chance > 0, round(chance * 8 * rows_each)) for chance in chances]
        for level in reversed(range(rows_each)):
            strip = "".join(_BARS[max(0, min(8, height - 8 * level))] for height in eighths)
            label, last = ("", "") if level else (name, percent(chances[-1]))
            rows.append(
                line(padded(label, name_width) + " ", "bold")
                + line(strip, _COLOURS[seat % 2])
                + line(f"{last:>6}")
            )
    if turning_point := review.turning_point:
        column = next(column for column, move in enumerate(sampled) if move >= turning_point)
        rows.append(line(" " * (name_width + 1 + column) + "▲", "bold"))
    return rows
