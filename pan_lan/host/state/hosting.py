"""Where this host stands with its evening. Only `Evening.phase` is stored."""

from typing import NamedTuple

from msgspec import Struct

from pan_lan.protocol.deputies import Applicant, DeputyState


class Hosting(Struct, frozen=True):
    """The evening is open."""


class HandingOver(Struct, frozen=True):
    """Play has stopped until the deputy has the last move. If it does not answer, play goes on."""

    since: float


class Closing(Struct, frozen=True):
    """The evening is adjourned or over, and the guests are being told so."""

    since: float


class Replaced(Struct, frozen=True):
    """Another host has the evening, and the guests are being sent there."""

    since: float


HostingState = Hosting | HandingOver | Closing | Replaced


class HostStatus(NamedTuple):
    """What the room says about the host, besides what the evening holds."""

    is_headless: bool = False
    deputy: DeputyState = "lost"
    applicant: Applicant | None = None
    outdated_deputy: str = ""
