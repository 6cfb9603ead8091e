"""What a host and its deputy say to each other, and what two hosts of one evening do."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from pan_lan.engine.proof import Bytes32
from pan_lan.protocol.deputies import BrokerLocation
from pan_lan.protocol.features import Features
from pan_lan.protocol.limits import MOST_LISTED
from pan_lan.protocol.text import clean_name

CHUNK_SIZE: Final = 32 * 1024
MOST_CHUNKS: Final = 64
GUEST_TAG_SIZE: Final = 8


class DeputyReport(Struct, frozen=True, omit_defaults=True):
    """A deputy or an applicant sends this once a second, and as soon as it has stored a copy."""

    seen: int
    count: int
    run: int
    """Drawn anew each time that the laptop starts to stand by."""
    name: str
    place: BrokerLocation
    has: int = 0
    """The edition of the copy that is on its disk."""
    code: Bytes32 | None = None
    password: Bytes32 | None = None
    leaving: bool = False
    features: Features = ()
    """A deputy drops from its copy whatever it does not know."""


Denial = Literal["declined", "taken", "code", "password", "wait"]


class DeputyHeartbeat(Struct, frozen=True, tag_field="type", tag="pulse", omit_defaults=True):
    """The host's answer to a deputy's report."""

    seq: int
    run: int
    status: Literal["waiting", "appointed", "go"] | Denial
    """After `go`, the host never plays on from this copy."""
    present: Annotated[tuple[bytes, ...], Meta(max_length=MOST_LISTED)] = ()
    """How the keys of the guests who are here begin, but for the owner's."""
    with_the_owner: bool = False


class JournalChunk(Struct, frozen=True, tag_field="type", tag="piece"):
    """One part of a `Copy`, which may not fit in a single packet."""

    seq: int
    run: int
    edition: int
    since: int
    """The edition that the copy applies to, or 0 if it is whole."""
    index: int
    count: Annotated[int, Meta(ge=1, le=MOST_CHUNKS)]
    data: bytes


class JournalCopy(Struct, frozen=True):
    parts: tuple[tuple[str, bytes | None], ...]
    """As a journal holds them. None is a part to delete."""


class HostClaim(Struct, tag_field="type", tag="reign"):
    """A host's signed claim to the evening, for a rival host. Its `seq` gives its epoch."""

    seq: int
    name: str
    place: BrokerLocation
    guests: int
    """The most guests that this host has had at once."""

    def __post_init__(self) -> None:
        self.name = clean_name(self.name)
