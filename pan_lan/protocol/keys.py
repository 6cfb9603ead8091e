"""Who is who. An evening is its host's key, and a seat belongs to a guest's key."""

import unicodedata
from base64 import b32encode
from hashlib import sha256
from typing import Final

from nacl.public import Box, PrivateKey, PublicKey
from nacl.signing import SigningKey

KEY_SIZE: Final = 32
EVENING_ID_LENGTH: Final = 12
KEY_TAG_SIZE: Final = 4


def evening_id_of(verify_key: bytes) -> str:
    return b32encode(sha256(verify_key).digest()).decode().lower()[:EVENING_ID_LENGTH]


def key_tag(guest_key: bytes) -> bytes:
    """Enough for a laptop to spot its own keys in the room, and no more than a topic tells."""
    return guest_key[:KEY_TAG_SIZE]


def laptop_token(evening_id: str, laptop: bytes) -> bytes:
    """The same for all of one laptop's guests at one evening, and unrelated at any other."""
    return sha256(b"pan-lan laptop" + evening_id.encode() + laptop).digest()


def device_token(evening_id: str, secret: bytes) -> bytes:
    """From the secret of whoever first joined on a device, and sent by all who share it."""
    return sha256(b"pan-lan device" + evening_id.encode() + secret).digest()


def password_token(evening_id: str, password: str) -> bytes:
    """The hash that is sent in place of a password, which hides the password's length."""
    typed = unicodedata.normalize("NFC", password.strip()).encode(errors="replace")
    return sha256(b"pan-lan password" + evening_id.encode() + typed).digest()


class BoxKey:
    def __init__(self, secret: bytes) -> None:
        self._private = PrivateKey(secret)
        self.public = bytes(self._private.public_key)

    def box_with(self, other: bytes) -> Box:
        return Box(self._private, PublicKey(other))


class GuestKey(BoxKey):
    """Whoever holds it holds the seat."""


class HostKey(BoxKey):
    def __init__(self, secret: bytes) -> None:
        super().__init__(sha256(b"pan-lan box" + secret).digest())
        self.signing = SigningKey(secret)
        self.verify_key = bytes(self.signing.verify_key)
        self.evening_id = evening_id_of(self.verify_key)
