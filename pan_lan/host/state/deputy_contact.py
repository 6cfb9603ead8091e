"""How a host stands with its deputy just now. None of this is stored."""

from dataclasses import dataclass, field
from math import inf
from typing import Final

from pan_lan.host.state.clock import Clock
from pan_lan.protocol.deputies import Applicant, DeputyState

LONGEST_DELAY: Final = 1.0
"""A change that is unacknowledged for this long makes the copy behind."""
QUIET_AFTER: Final = 3.0
LOST_AFTER: Final = 20.0


@dataclass
class DeputyContact:
    clock: Clock
    heard_at: float = -QUIET_AFTER
    owed_since: float = -inf
    """The time of the oldest change that it has not acknowledged. With none, it is infinite."""
    wins: frozenset[int] = frozenset()
    """The games whose winning move is in the copy that it acknowledged."""
    applicant: Applicant | None = None
    declined: set[bytes] = field(default_factory=set)
    """Applicants who are yet to be told so."""
    outdated: str = ""
    """Who was last refused, for lacking a feature that the evening needs."""

    @property
    def is_up_to_date(self) -> bool:
        return self.owed_since == inf

    @property
    def behind_at(self) -> float:
        return min(self.owed_since + LONGEST_DELAY, self.heard_at + QUIET_AFTER)

    @property
    def is_quiet(self) -> bool:
        return self.clock.now >= self.heard_at + QUIET_AFTER

    @property
    def state(self) -> DeputyState:
        if self.clock.now >= self.heard_at + LOST_AFTER:
            return "lost"
        return "behind" if self.clock.now >= self.behind_at else "in-step"

    def lose_touch(self) -> None:
        self.heard_at = min(self.heard_at, self.clock.now - QUIET_AFTER)
