"""What waiting laptops cost a Wi-Fi, counted on the wire of a network of namespaces."""

import asyncio
import json
import subprocess
import sys
from contextlib import AsyncExitStack

from pan_lan.net.discovery.nearby import evenings_nearby
from pan_lan.runtime.event_loop import run
from scripts.benchmark.rig import Row, first_line, python
from tests.support.namespaces import Lan

LAPTOPS = 20
SECONDS = 60
_COUNT = (
    "table ip air { chain in { type filter hook prerouting priority 0; udp dport 5353 counter; }; }"
)


async def questions():
    """No table is open, so every packet is a question."""
    with Lan() as lan:
        _start_counting(bystander := lan.laptop("192.168.7.2"))
        async with AsyncExitStack() as stack:
            for address in (f"192.168.7.{3 + n}" for n in range(LAPTOPS)):
                waiting = python("-m", __name__, address, prefix=lan.laptop(address).prefix)
                await first_line(await stack.enter_async_context(waiting))
            await asyncio.sleep(SECONDS)
            at_first = _counted(bystander)
            await asyncio.sleep(SECONDS)
            later = _counted(bystander) - at_first
    what = f"Multicast questions from {LAPTOPS} waiting laptops, in their second minute"
    return [Row(what, f"{later / SECONDS:.2f} a second", f"{at_first} before it")]


def _start_counting(laptop):
    laptop.ip("address add 224.0.0.251/32 dev wlan0 autojoin")
    subprocess.run([*laptop.prefix, "nft", _COUNT], check=True)


def _counted(laptop):
    rules = json.loads(subprocess.check_output([*laptop.prefix, "nft", "-j", "list", "ruleset"]))
    return rules["nftables"][-1]["rule"]["expr"][-1]["counter"]["packets"]


async def _wait_for_a_table(address):
    print(json.dumps("ready"), flush=True)
    async for _evenings in evenings_nearby(address):
        sys.exit("No table was to be open.")


if __name__ == "__main__":
    run(_wait_for_a_table(sys.argv[1]))
