"""How everyone stands in an evening."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from pan_lan.protocol.limits import MOST_FINAL_GAMES, MOST_ROUNDS, MOST_TEAMS
from pan_lan.protocol.text import clean_name

Format = Literal["one-table", "free-play", "tournament"]
TieBreak = Literal["wins", "rivals", "lots"]
TeamNumber = Annotated[int, Meta(ge=0, le=MOST_TEAMS)]
"""A place in the room's `teams`, from 1. It is 0 for no team."""
_Count = Annotated[int, Meta(ge=0, lt=10**9)]

# By the number of players, from the winner down to the first one out. Each averages 6.
POINTS: Final = {
    2: (12, 0),
    3: (12, 6, 0),
    4: (12, 8, 4, 0),
    5: (12, 9, 6, 3, 0),
    6: (12, 10, 7, 5, 2, 0),
}


class Standing(Struct, omit_defaults=True):
    """The final is not counted in `points`, `wins` or `games`."""

    person: int
    name: str
    place: _Count
    points: _Count = 0
    wins: _Count = 0
    games: _Count = 0
    rounds: Annotated[tuple[_Count | None, ...], Meta(max_length=MOST_ROUNDS)] = ()
    """The points of each round of a tournament, or None for one that they missed."""
    climb: int = 0
    """The places gained in the latest round."""
    tie: TieBreak | None = None
    """What put them behind the one above, who is level on points."""
    finalist: bool = False
    few_games: bool = False
    """In free play, they are placed below the rest for having played too few games."""
    team: TeamNumber = 0
    final: Annotated[tuple[_Count, ...], Meta(max_length=MOST_FINAL_GAMES)] = ()
    """Their points in each game of a final that has several."""

    def __post_init__(self) -> None:
        self.name = clean_name(self.name)
