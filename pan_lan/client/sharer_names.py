"""Who may share a device."""

from collections.abc import Iterable, Sequence

from pan_lan.protocol.limits import MOST_SHARERS
from pan_lan.protocol.text import clean_name, lookalike
from pan_lan.runtime.problem import Problem


def require_a_place(people: int, seats: int = MOST_SHARERS) -> None:
    """For one more than so many."""
    if people >= MOST_SHARERS:
        raise Problem("Six people can share one device, and no more. Use a second device.")
    if people >= seats:
        raise Problem(
            "A table has {seats} seats, so no more people can share this device. "
            "Use a second device, or add seats.",
            seats=seats,
        )


def new_name(typed: str, taken: Iterable[str]) -> str:
    """The name as it will be shown. Two people on one device could not tell lookalikes apart."""
    name = clean_name(typed)
    if not lookalike(name):
        raise Problem("A player needs a name. Type at least one letter.")
    if lookalike(name) in map(lookalike, taken):
        raise Problem(
            "Someone called {name} already plays on this device. Add an initial or a nickname.",
            name=name,
        )
    return name


def sharers_of(first: str, typed: Sequence[str], seats: int = MOST_SHARERS) -> tuple[str, ...]:
    """The names of those who play beside `first`."""
    names = [first]
    for each in typed:
        require_a_place(len(names), seats)
        names.append(new_name(each, names))
    return tuple(names[1:])
