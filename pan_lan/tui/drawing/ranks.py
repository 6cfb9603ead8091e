"""The rows of the standings, with as much in them as the width allows."""

from collections.abc import Callable, Sequence
from itertools import product

from rich.cells import cell_len
from textual.content import Content

from pan_lan.presentation.words.scores import Rank
from pan_lan.presentation.words.teams import TeamScores
from pan_lan.tui.drawing.blocks import (
    Block,
    centre,
    flow,
    hanging,
    line,
    padded,
    paragraph,
    width_of,
)

_SHORTEST_NAME = 4


def rank_rows(ranks: Sequence[Rank], width: int) -> Block:
    names = max((cell_len(rank.name) for rank in ranks), default=0)
    scores, short = [rank.score for rank in ranks], [rank.short_score for rank in ranks]
    for note_of, shown in product((_team_and_tie, _team, _no_note), (scores, short)):
        rows = _rows(ranks, names, shown, note_of)
        if width_of(rows) <= width:
            return rows
    return _rows(ranks, max(_SHORTEST_NAME, names + width - width_of(rows)), short, _no_note)


def team_rows(teams: TeamScores | None, width: int) -> Block:
    """On one row if they fit, and else with each team whole."""
    if teams is None:
        return []
    title, entries = (
        line(teams.title, "$muted"),
        [line(e, "bold $text-accent") for e in teams.entries],
    )
    if (row := line("   ").join([title, *entries])).cell_length <= width:
        return centre([row], width)
    return [*paragraph(title, width), *flow([hanging(e, width) for e in entries], width, 3).rows]


def narrowest_whole_row(ranks: Sequence[Rank]) -> int:
    names = max((cell_len(rank.name) for rank in ranks), default=0)
    return width_of(_rows(ranks, names, [rank.short_score for rank in ranks], _no_note))


def whole_ranks(ranks: Sequence[Rank], width: int) -> list[Block]:
    """A block for each. A name that one row would cut short has its score below it."""
    names = [cell_len(rank.name) for rank in ranks]
    longest_that_fits = max(names, default=0) + width - narrowest_whole_row(ranks)
    fitting = [rank for rank, name in zip(ranks, names, strict=True) if name <= longest_that_fits]
    rows = dict(zip(fitting, rank_rows(fitting, width), strict=True))
    return [[rows[rank]] if rank in rows else _on_several_rows(rank, width) for rank in ranks]


def _on_several_rows(rank: Rank, width: int) -> Block:
    score = line("   ") + _climb(rank) + line(rank.short_score.strip())
    return [*hanging(line(f"{rank.place:2} {rank.name}", "bold"), width), score]


def _rows(
    ranks: Sequence[Rank], names: int, scores: Sequence[str], note_of: Callable[[Rank], str]
) -> Block:
    climbs = max((len(_climb(rank)) for rank in ranks), default=0)
    widest = max(map(len, scores), default=0)
    rows = []
    for rank, score in zip(ranks, scores, strict=True):
        row = line(f"{rank.place:2} ", "bold") + _climb(rank).pad_right(climbs - len(_climb(rank)))
        row += line(padded(rank.name, names), "bold reverse" if rank.is_me else "bold")
        row += line(f"  {score}")
        if note := note_of(rank):
            row += line(" " * (widest - len(score) + 2) + note, "$muted")
        rows.append(row)
    return rows


def _climb(rank: Rank) -> Content:
    if rank.climb > 0:
        return line(f"▲{rank.climb} ", "$text-success")
    return line(f"▼{-rank.climb} " if rank.climb else "", "$text-error")


def _team_and_tie(rank: Rank) -> str:
    return ", ".join(filter(None, [rank.team, rank.tie]))


def _team(rank: Rank) -> str:
    return rank.team


def _no_note(rank: Rank) -> str:
    return ""
