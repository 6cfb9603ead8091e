"""Which table a command means."""

from pan_lan.net.address import Address, parse_address
from pan_lan.problem import Problem


async def locate(typed: str | None, bind: str | None, may_ask: bool) -> Address:
    if typed and typed.strip():
        return parse_address(typed)
    raise Problem("Give the address that the host's screen shows.")
