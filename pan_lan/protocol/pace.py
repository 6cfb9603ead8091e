"""How long each event stays on stage. Host and clients share it, and so keep in step."""

from collections.abc import Iterator
from typing import Final, Literal, NamedTuple

from pan_lan.engine.events import CardLaid, Drew, Event, Events, GameWon, Ranked, TrickShown

Pace = Literal["slow", "normal", "fast", "instant"]

TEMPO: Final[dict[Pace, float]] = {"slow": 1.6, "normal": 1.0, "fast": 0.4, "instant": 0.0}


class Beat(NamedTuple):
    event: Event
    told: bool
    """False while the table holds its breath: the outcome must not show yet."""
    seconds: float


def beats(events: Events, pace: Pace) -> Iterator[Beat]:
    for event in events:
        suspense, outcome = _seconds(event)
        if suspense:
            yield Beat(event, False, suspense * TEMPO[pace])
        yield Beat(event, True, outcome * TEMPO[pace])


def _seconds(event: Event) -> tuple[float, float]:
    if isinstance(event, Drew):
        return 1.3, 2.4 if event.drew == "pan" else 0.9
    if isinstance(event, TrickShown):
        return 1.1, 2.6
    if isinstance(event, Ranked):
        return 0, 2.8
    return 0, 0 if isinstance(event, CardLaid | GameWon) else 1.0
