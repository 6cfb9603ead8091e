"""About how long games take at the normal pace, until an evening has measured its own."""

from collections.abc import Sequence
from math import ceil, log2
from typing import Final

from pan_lan.protocol.table_sizes import final_size

# The median length of a simulated game of cautious players, by their number.
GAME_SECONDS: Final = {2: 90, 3: 116, 4: 149, 5: 181, 6: 214}
# The wait for the slowest table grows by this much each time that the tables double.
WAIT_SECONDS: Final = 12
BREAK_BY_HAND: Final = 45
"""The seconds that someone takes to ask for the next deal."""


def round_seconds(sizes: Sequence[int]) -> float:
    return GAME_SECONDS[max(sizes)] + WAIT_SECONDS * log2(len(sizes))


def final_game_seconds(sizes: Sequence[int]) -> float:
    return GAME_SECONDS[final_size(sum(sizes))]


def tournament_minutes(sizes: Sequence[int], rounds: int, final_games: int) -> int:
    """Up to the next five, which is as well as it is known."""
    seconds = rounds * (round_seconds(sizes) + BREAK_BY_HAND)
    return 5 * ceil((seconds + final_games * final_game_seconds(sizes)) / 300)
