"""The evidence that nobody chose the seed of a game."""

from hashlib import sha256
from typing import Annotated

from msgspec import Meta, Struct

from pan_lan.engine.cards import MOST_SEATS

Bytes32 = Annotated[bytes, Meta(min_length=32, max_length=32)]
Shares = Annotated[tuple[Bytes32 | None, ...], Meta(max_length=MOST_SEATS)]


def commit(secret: bytes) -> bytes:
    """Binds whoever publishes it to a secret, and tells nothing of that secret."""
    return sha256(b"pan-lan commit" + secret).digest()


class Proof(Struct, frozen=True):
    commitment: Bytes32
    secret: Bytes32
    contributions: Shares
    """By seat. A house bot or an absent player gives none."""

    @property
    def seed(self) -> bytes:
        shares = b"".join(share or bytes(32) for share in self.contributions)
        return sha256(b"pan-lan seed" + self.secret + shares).digest()
