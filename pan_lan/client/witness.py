"""Checking a finished game against what this client saw of it with its own eyes."""

from dataclasses import dataclass, field
from typing import Final, Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from pan_lan.engine.board import Board
from pan_lan.engine.cards import Seat, Seats
from pan_lan.engine.proof import Proof, Shares, commit
from pan_lan.engine.record import BadRecord, Record, Rigged, Step, audit, steps
from pan_lan.protocol.news import GameNews, Hand
from pan_lan.protocol.room import Lineup, Shuffle
from pan_lan.protocol.text import clean_name

T = TypeVar("T")
Verdict = Literal["fair", "fair-without-you", "rigged"]

# No game has this many moves, so a host that shows more boards is only filling our memory.
MOST_BOARDS: Final = 2000


class Checked(NamedTuple):
    game: int
    verdict: Verdict
    record: Record | None
    """None if it is not even a legal game."""
    withheld: Seats = ()
    """Those who pledged and then did not reveal: a dropped link, or a pick of two shuffles."""


@dataclass
class Witness:
    game: int
    contribution: bytes
    """Drawn afresh, never derived: a host could ask again for one that it has already seen."""
    hand: Hand | None = None
    _people: Lineup | None = None
    _commitment: bytes | None = None
    _pledges: Shares | None = None
    _boards: dict[int, Board] = field(default_factory=dict)
    _contradicted: bool = False

    def see_shuffle(self, shuffle: Shuffle) -> None:
        self._people = self._first(self._people, shuffle.people)
        self._commitment = self._first(self._commitment, shuffle.commitment)
        if shuffle.pledges is not None:
            self._pledges = self._first(self._pledges, shuffle.pledges)

    def see_game(self, game: GameNews) -> None:
        self._people = self._first(self._people, game.people)
        if len(self._boards) < MOST_BOARDS:
            self._boards[game.step] = self._first(self._boards.get(game.step), game.board)

    def check(self, record: Record, seat: Seat | None) -> Checked:
        record = replace(record, players=tuple(map(clean_name, record.players)))
        try:
            played = list(steps(record))
        except BadRecord:
            return Checked(self.game, "rigged", None)
        if not played or played[-1].after.board.winner is None:
            return Checked(self.game, "rigged", None)
        boards = [played[0].before.board, *(step.after.board for step in played)]
        proof = record.proof
        saw_this_game = self._boards.items() <= dict(enumerate(boards)).items()
        if not (proof and saw_this_game and self._bears_out(record, proof, played, seat)):
            return Checked(self.game, "rigged", record)
        verdict: Verdict = (
            "fair" if self.contribution in proof.contributions else "fair-without-you"
        )
        pledged = (seat for seat, pledge in enumerate(self._pledges or ()) if pledge)
        withheld = tuple(seat for seat in pledged if proof.contributions[seat] is None)
        return Checked(self.game, verdict, record, withheld)

    def _first(self, before: T | None, now: T) -> T:
        """An honest host never says two things of one game, not even across a crash."""
        self._contradicted |= before not in (None, now)
        return now if before is None else before

    def _bears_out(
        self, record: Record, proof: Proof, played: list[Step], seat: Seat | None
    ) -> bool:
        try:
            audit(record, proof, played)
        except Rigged:
            return False
        dealt = [tuple(sorted(hand)) for hand in record.deal.hands]
        if self.hand and (seat is None or [self.hand.dealt] != dealt[seat : seat + 1]):
            return False
        if self._contradicted or self._commitment not in (None, proof.commitment):
            return False
        return self._pledges is None or _were_kept(self._pledges, proof.contributions)


def _were_kept(pledges: Shares, contributions: Shares) -> bool:
    return len(pledges) == len(contributions) and all(
        given is None or commit(given) == pledge
        for given, pledge in zip(contributions, pledges, strict=True)
    )
