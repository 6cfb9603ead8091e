"""What a guest asks for in its hello, and whether the host has let it in."""

from dataclasses import dataclass
from typing import Any, Final, Literal

from msgspec.structs import replace

from pan_lan.protocol.news import Reason, Refusal, Sharers, WelcomeReply
from pan_lan.protocol.requests import Hello

TURNED_AWAY: Final[set[Reason]] = {"password", "locked", "removed", "crowded", "code", "moved"}


@dataclass
class Admission:
    hello: Hello
    state: Literal["joining", "welcomed", "left"] | Reason = "joining"
    """A reason is why the guest was turned away. That is final, and so is having left."""
    sharers: Sharers = ()
    """Who else played on this device before it started afresh."""

    def amend_the_hello(self, **fields: Any) -> None:
        self.hello = replace(self.hello, **fields)

    def hear_a_welcome(self, welcome: WelcomeReply, has_changed_seats: bool) -> None:
        if has_changed_seats:
            # What was chosen under another seat must not be applied to this one.
            self.amend_the_hello(rename="", sits_out=None, team="")
        if welcome.code:
            self.amend_the_hello(code=None)
        if self.state == "joining":
            self.state, self.sharers = "welcomed", welcome.sharers

    def hear_a_refusal(self, refusal: Refusal) -> None:
        if refusal.reason in TURNED_AWAY:
            self.state, self.sharers = refusal.reason, refusal.sharers
