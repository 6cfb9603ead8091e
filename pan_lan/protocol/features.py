"""What one side understands beyond the first release. A name that is not known is ignored."""

from typing import Annotated, Final, Literal, get_args

from msgspec import Meta

Feature = Literal[
    "adjourn",
    "bench",
    "codes",
    "deputy",
    "guest-list",
    "mute",
    "records",
    "rename",
    "schedule",
    "sharing",
    "sit-out",
    "tables",
    "teams",
    "waits",
]
Features = Annotated[tuple[Annotated[str, Meta(max_length=32)], ...], Meta(max_length=32)]

OF_A_HOST: Final[tuple[Feature, ...]] = get_args(Feature)
OF_A_PERSON: Final[tuple[Feature, ...]] = get_args(Feature)
OF_A_BOT: Final[tuple[Feature, ...]] = ("deputy", "records", "rename", "tables")
"""A bot has no key to press, and the script that runs it does not wait for a resume."""

SAME_KEY: Final = "same-key"
"""In a hello: this key stands for one person, who would take another key to start afresh."""
