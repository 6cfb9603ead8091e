"""What fills the table between games: the lobby, a result, and the podium."""

from collections.abc import Sequence
from typing import Final, NamedTuple, assert_never

from rich.cells import cell_len
from textual.content import Content

from pan_lan.presentation.displays.lobby import LobbyDisplay
from pan_lan.presentation.displays.standings import PodiumDisplay, ResultDisplay
from pan_lan.presentation.text import Line
from pan_lan.presentation.words.scores import Rank
from pan_lan.tui.drawing import art
from pan_lan.tui.drawing.blocks import (
    DOUBLE,
    Block,
    centre,
    centred,
    flow,
    framed,
    line,
    padded,
    paragraph,
    toned,
)
from pan_lan.tui.drawing.ranks import rank_rows, team_rows

PosterDisplay = LobbyDisplay | ResultDisplay | PodiumDisplay

FEWEST_STANDINGS_SHOWN: Final = 3


class Layout(NamedTuple):
    above: Block
    standings: Block
    my_row: int | None
    standings_height: int
    below: Block

    @property
    def height(self) -> int:
        return len(self.above) + self.standings_height + len(self.below)


def poster(display: PosterDisplay, width: int, height: int) -> Layout:
    match display:
        case LobbyDisplay():
            return Layout(_lobby(display, width, height), [], None, 0, [])
        case ResultDisplay():
            return _result(display, width, height)
        case PodiumDisplay():
            return _podium(display, width, height)
        case _:
            assert_never(display)


def qr_code(modules: Sequence[Sequence[int]]) -> Block:
    """Two modules a character, light on dark so that it scans without colour too."""
    pairs = zip(modules[::2], [*modules[1::2], [0] * len(modules)], strict=False)
    rows = (
        "".join("█▄▀ "[up + 2 * down] for up, down in zip(*pair, strict=True)) for pair in pairs
    )
    return [line(row, "#ffffff on #000000") for row in rows]


def _lobby(lobby: LobbyDisplay, width: int, height: int) -> Block:
    def wrapped(*rows: Content) -> Block:
        return [part for row in rows for part in row.wrap(width) or [row]]

    invitation, plan = wrapped(*map(toned, lobby.invitation)), wrapped(*map(toned, lobby.plan))
    people = wrapped(*_seats(lobby), *map(line, lobby.others))
    settings, gap = wrapped(line(lobby.settings, "$muted")), [line("")]
    rows = [*invitation, *gap * bool(invitation), *people, *gap, *plan, *settings]
    # What does not fit must be scrolled to, so the advice comes before the list of people.
    return centre(rows if len(rows) <= height else [*invitation, *plan, *people, *settings], width)


def _seats(lobby: LobbyDisplay) -> Block:
    rows = []
    names = max((cell_len(seated.name) for seated in lobby.seated), default=0)
    for number, seated in enumerate(lobby.seated, 1):
        name = line(f"{number} {padded(seated.name, names)}  ", "bold")
        wins = line(f"★ {seated.wins}  " if seated.wins else "", "$text-warning")
        rows.append(name + wins + line(seated.role, "$muted"))
    free = enumerate(lobby.free_seats, len(lobby.seated) + 1)
    return rows + [line(f"{number} {words}", "$muted") for number, words in free]


def crowned(cheer: str, width: int, height: int) -> Block:
    """With a cup and a frame, as far as there is space."""
    cup = [line(row, "bold $text-warning") for row in art.CUP]
    banner = [
        line(row, "bold $text-success") for row in framed([cheer], cell_len(cheer) + 4, DOUBLE)
    ]
    heads = (flow([cup, [line(""), *banner]], width, gap=2).rows, centre(banner, width))
    fitting = (head for head in heads if len(head) <= height and cell_len(cheer) + 4 <= width)
    return next(fitting, paragraph(line(cheer, "bold $text-success"), width))


def width_of_a_step(width: int) -> int:
    return max(5, min(22, (width - 2) // 3))


def steps(best: Sequence[Rank], width: int) -> Block:
    step_width, drawn = width_of_a_step(width), []
    for rank in [*best[1:2], *best[:1], *best[2:]]:
        below_the_top = min(rank.place, 3) - 1
        label = [str(rank.place), *[""] * (2 - below_the_top)]
        fits = cell_len(f"╰ {rank.merit} ╯") <= step_width
        step = framed(label, step_width, bottom=f" {rank.merit if fits else rank.short_score} ")
        rows = [*[""] * below_the_top, centred(rank.name, step_width), *step]
        drawn.append([line(row, "bold $text-warning" if rank.place == 1 else "") for row in rows])
    return flow(drawn, width).rows


def awards(podium: PodiumDisplay, width: int) -> Block:
    return centre([line(f"◆ {award}", "$text-accent") for award in podium.awards], width)


def _result(result: ResultDisplay, width: int, height: int) -> Layout:
    notes = [*team_rows(result.teams, width), *_notes(result.notes, width)]
    spare = height - len(result.standings) - len(notes)
    head = crowned(result.cheer, width, spare if result.is_a_win else min(spare, 3))
    gap = [line("")] * (spare - len(head) >= 2)
    return _around(result.standings, [*head, *gap], [*gap, *notes], width, height)


def _podium(podium: PodiumDisplay, width: int, height: int) -> Layout:
    above, notes, prizes = (
        steps(podium.steps, width),
        _notes(podium.notes, width),
        [*team_rows(podium.teams, width), *awards(podium, width)],
    )
    spare = height - len(above) - len(podium.standings) - len(prizes) - len(notes)
    if podium.cheer:
        above = [*(head := crowned(podium.cheer, width, spare)), *above]
        spare -= len(head)
    spare *= bool(podium.steps)
    below = [*[line("")] * (spare >= 1), *prizes, *[line("")] * (spare >= 2), *notes]
    return _around(podium.standings, above, below, width, height)


def _around(ranks: Sequence[Rank], above: Block, below: Block, width: int, height: int) -> Layout:
    rows = max(FEWEST_STANDINGS_SHOWN, height - len(above) - len(below))
    scrollbar = 2 * (rows < len(ranks))
    mine = next((n for n, rank in enumerate(ranks) if rank.is_me), None)
    return Layout(above, rank_rows(ranks, width - scrollbar), mine, min(rows, len(ranks)), below)


def _notes(notes: Sequence[Line], width: int) -> Block:
    return [row for note in notes for row in paragraph(toned(note), width)]
