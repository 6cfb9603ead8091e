"""Work that pauses while an entrant thinks, so that other tables go on meanwhile."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

Pausing = Generator[None, None, T]


def side_by_side(works: list[Pausing[T]]) -> list[T]:
    """Each goes on in turn, until all have ended."""
    results: dict[int, T] = {}
    while len(results) < len(works):
        for place, work in enumerate(works):
            if place not in results:
                try:
                    next(work)
                except StopIteration as ended:
                    results[place] = ended.value
    return [results[place] for place in range(len(works))]


def alone(work: Pausing[T]) -> T:
    return side_by_side([work])[0]
