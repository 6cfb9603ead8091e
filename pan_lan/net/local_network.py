"""macOS's Local Network permission. Without it, a packet to a neighbour has "no route to host"."""

import errno

from pan_lan.net.link import NoAnswer
from pan_lan.runtime.system import FAMILY


class LocalNetworkDenied(NoAnswer):
    """It is worth another try, since macOS also refuses while its question is on screen."""


def raise_if_denied(why: OSError) -> None:
    """A route that is really missing gives the same error, so the advice covers both."""
    if FAMILY == "mac" and why.errno == errno.EHOSTUNREACH:
        raise LocalNetworkDenied(
            "This Mac may be keeping your terminal off the local network. Allow it in System "
            "Settings, under Privacy & Security, Local Network, and open it again. If it is "
            "allowed already, check that you are on the host's Wi-Fi."
        ) from why
