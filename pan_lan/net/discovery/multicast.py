"""Whether multicast DNS gets out of this computer's network stack and back in."""

import socket
from time import monotonic
from typing import Final

from pan_lan.net.local_network import raise_if_denied

GROUP: Final = "224.0.0.251"
PORT: Final = 5353
ECHO_SECONDS: Final = 0.5

# A DNS header with no question in it, which every responder ignores.
_NOTHING = bytes(12)


def multicast_echoes(ip: str) -> bool:
    """Blocks. It sees this computer's own firewall, but not what a router drops."""
    try:
        _hear_an_echo(socket.inet_aton(ip))
    except OSError as why:
        raise_if_denied(why)
        return False
    return True


def _hear_an_echo(own: bytes) -> None:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        for shared in ("SO_REUSEADDR", "SO_REUSEPORT"):
            if hasattr(socket, shared):
                probe.setsockopt(socket.SOL_SOCKET, getattr(socket, shared), 1)
        probe.bind(("", PORT))
        probe.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, socket.inet_aton(GROUP) + own)
        probe.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, own)
        probe.settimeout(ECHO_SECONDS)
        probe.sendto(_NOTHING, (GROUP, PORT))
        until = monotonic() + ECHO_SECONDS
        while probe.recv(9000) != _NOTHING:
            if monotonic() > until:
                break
