"""This computer's addresses."""

import ipaddress
from typing import Final

import ifaddr

EVERY_INTERFACE: Final = "0.0.0.0"


def reachable_address(bind: str) -> str:
    """The address to give guests, for a listener bound to `bind`."""
    if not ipaddress.ip_address(bind).is_unspecified:
        return bind
    own = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    lan = (ip for ip in own if isinstance(ip, str) and not ip.startswith("127."))
    return next(lan, "127.0.0.1")
