"""Checking a finished game against what this client saw of it with its own eyes."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec.structs import replace

from pan_lan.engine.board import Board
from pan_lan.engine.cards import Seat
from pan_lan.engine.proof import Proof, commit
from pan_lan.engine.record import BadRecord, Record, Rigged, audit, opening, steps
from pan_lan.protocol.keys import GuestKey
from pan_lan.protocol.news import Hand
from pan_lan.protocol.room import Shuffle
from pan_lan.protocol.text import clean_name

Verdict = Literal["fair", "fair-without-you", "rigged"]


class Checked(NamedTuple):
    game: int
    verdict: Verdict
    record: Record | None
    """None if it is not even a legal game."""


@dataclass
class Witness:
    game: int
    shuffles: set[Shuffle] = field(default_factory=set)
    boards: dict[int, Board] = field(default_factory=dict)
    hand: Hand | None = None

    def check(self, record: Record, seat: Seat | None, key: GuestKey) -> Checked:
        record = replace(record, players=tuple(map(clean_name, record.players)))
        try:
            boards = [opening(record).board, *(step.after.board for step in steps(record))]
        except BadRecord:
            return Checked(self.game, "rigged", None)
        if boards[-1].winner is None:
            return Checked(self.game, "rigged", None)
        proof = record.proof
        saw_this_game = self.boards.items() <= dict(enumerate(boards)).items()
        if not (proof and saw_this_game and self._bears_out(record, proof, seat)):
            return Checked(self.game, "rigged", record)
        mixed_in = key.contribution(proof.commitment) in proof.contributions
        return Checked(self.game, "fair" if mixed_in else "fair-without-you", record)

    def _bears_out(self, record: Record, proof: Proof, seat: Seat | None) -> bool:
        try:
            audit(record, proof)
        except Rigged:
            return False
        dealt = [tuple(sorted(hand)) for hand in record.deal.hands]
        if self.hand and (seat is None or [self.hand.dealt] != dealt[seat : seat + 1]):
            return False
        one_lineup = len({shuffle.people for shuffle in self.shuffles}) <= 1
        return one_lineup and all(_was_kept(shuffle, proof) for shuffle in self.shuffles)


def _was_kept(shuffle: Shuffle, proof: Proof) -> bool:
    if shuffle.commitment != proof.commitment:
        return False
    if shuffle.pledges is None:
        return True
    return len(shuffle.pledges) == len(proof.contributions) and all(
        given is None or commit(given) == pledge
        for given, pledge in zip(proof.contributions, shuffle.pledges, strict=True)
    )
