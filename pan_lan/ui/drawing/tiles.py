"""The options of a question, in the roomiest layout that fits."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from textual.geometry import Region

from pan_lan.ui.drawing import cards
from pan_lan.ui.drawing.blocks import (
    DASHED,
    DOUBLE,
    ROUND,
    Block,
    Flow,
    centred,
    flow,
    framed,
    line,
    padded,
    width_of,
)
from pan_lan.ui.questions.question import Option

_WIDEST_TILE = 22
_WIDEST_ROW = 60
CHOSEN = "bold $background on $accent"


def tiles(
    options: Sequence[Option], index: int | None, width: int, height: int, as_list: bool
) -> Flow:
    for layout in _layouts(options, index, width, as_list):
        if len(layout.rows) <= height and width_of(layout.rows) <= width:
            return layout
    return _scrolling_list(options, index, width, height)


def bar(options: Sequence[Option], index: int | None, width: int) -> Flow:
    """The bottom line."""
    blocks = []
    for place, option in enumerate(options):
        if place == index:
            blocks.append([line(f"[{option.key} {option.title}]", CHOSEN)])
        else:
            key = line(f" {option.key} ", "bold $text-accent")
            blocks.append([key + line(f"{option.title} ", "$muted")])
    return flow(blocks, width, gap=2 if width >= 60 else 0)


def _layouts(
    options: Sequence[Option], index: int | None, width: int, as_list: bool
) -> Iterator[Flow]:
    marked = [(option, place == index) for place, option in enumerate(options)]
    if any(option.card for option in options):
        for size in cards.SIZES:
            faces = [_card(option, chosen, size) for option, chosen in marked]
            yield from (flow(faces, width, gap) for gap in (1, 0))
    if not as_list:
        texts = [text for option in options for text in (option.title, *option.details)]
        least = max(map(cell_len, texts), default=0) + 2
        count = max(1, len(options))
        margins = 2 * (count * (least + 1) < width)
        tile_width = min(max(least, _WIDEST_TILE), (width - margins + 1) // count - 1)
        depth = 1 + max((len(option.details) for option in options), default=0)
        roomy = tile_width >= least
        for rows in (max(depth, 3), depth) if roomy else (depth,):
            shape = tile_width if roomy else least, rows, (rows - depth + 1) // 2
            yield flow([_tile(*each, *shape) for each in marked], width)
    row_width = min(width, _WIDEST_ROW)
    if all(cell_len(_one_line(option)) <= row_width - 2 for option in options):
        boxes = [_box([_one_line(option)], option, chosen, row_width) for option, chosen in marked]
        yield _column(boxes, width)
    elif all(cell_len(" · ".join(option.details)) <= width for option in options):
        yield _column([_two_lines(option, chosen, row_width) for option, chosen in marked], width)


def _card(option: Option, chosen: bool, size: cards.Size) -> Block:
    if option.card is None:
        rows = [""] * (size.height - 2)
        rows[len(rows) // 2] = option.title
        block = _box(rows, option, chosen, cell_len(option.title) + 2)
    else:
        block = cards.face(option.card, size, chosen)
    return [*block, line(centred("▲▲▲" if chosen else "", width_of(block)), "bold $text-accent")]


def _tile(option: Option, chosen: bool, width: int, height: int, above: int) -> Block:
    """`above` is the same for a whole row of tiles, which keeps their titles on one line."""
    rows = [*[""] * above, option.title, *option.details]
    block = _box(rows + [""] * (height - len(rows)), option, chosen, width)
    block[1 + above] = block[1 + above].stylize("bold", 1, len(block[1 + above]) - 1)
    return block


def _box(rows: Sequence[str], option: Option, chosen: bool, width: int) -> Block:
    frame = DOUBLE if chosen else ROUND if option.available else DASHED
    top = f"{frame.across} {option.key} " if option.key else ""
    return [line(row, _style(option, chosen)) for row in framed(rows, width, frame, top)]


def _two_lines(option: Option, chosen: bool, width: int) -> Block:
    rows = [f"{'▶' if chosen else ' '} {option.title}", " · ".join(option.details)]
    return [line(centred(row, width), _style(option, chosen)) for row in rows if row]


def _style(option: Option, chosen: bool) -> str:
    if not option.available:
        return "$muted"
    return CHOSEN if chosen else "$foreground"


def _one_line(option: Option) -> str:
    return " · ".join([option.title, *option.details])


def _column(blocks: Sequence[Block], width: int) -> Flow:
    rows: Block = []
    regions = []
    for block in blocks:
        indent = max(0, (width - width_of(block)) // 2)
        regions.append(Region(indent, len(rows), width_of(block), len(block)))
        rows += [row.pad_left(indent) for row in block]
    return Flow(rows, regions)


def _list_rows(options: Sequence[Option]) -> list[str]:
    detailed = any(option.details for option in options)
    titles = max((cell_len(option.title) for option in options), default=0) if detailed else 0
    keyed = any(option.key for option in options)
    return [
        (f"{option.key:1}  " if keyed else "")
        + (f"{padded(option.title, titles)}  " if option.details else option.title)
        + " · ".join(option.details)
        for option in options
    ]


def _scrolling_list(options: Sequence[Option], index: int | None, width: int, height: int) -> Flow:
    texts = _list_rows(options)
    if any(cell_len(text) + 2 > width for text in texts):
        texts = [_one_line(option) for option in options]
    row_width = min(width, max(map(cell_len, texts), default=0) + 4)
    first = max(0, min((index or 0) - height // 2, len(options) - height))
    last = min(len(options), first + height) - 1
    blocks = []
    for place, (option, text) in enumerate(zip(options, texts, strict=True)):
        more = "↑" if 0 < first == place else "↓" if place == last < len(options) - 1 else " "
        row = padded(f"{'▶' if place == index else more} {text}", row_width)
        blocks.append([line(row, _style(option, place == index))] if first <= place <= last else [])
    return _column(blocks, width)
