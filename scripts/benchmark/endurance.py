"""A host over a long evening, and across a crash."""

import asyncio
from time import perf_counter

import psutil

from pan_lan.net.address import parse_address
from scripts.benchmark.guests import guests_at, position
from scripts.benchmark.rig import Row, host


async def memory():
    megabytes = []
    async with (
        host("--seats", 3, "--bots", 2, "--level", "expert") as table,
        guests_at(table.address, players=1) as guests,
    ):
        for games in (100, 1000):
            while position(guests.visits[0])[0] <= games:
                await guests.move()
            megabytes.append(psutil.Process(table.pid).memory_info().rss / 1e6)
    early, late = megabytes
    figure, baseline = f"{late:.1f} MB", f"{early:.1f} MB after 100"
    met = late < 80 and late < 1.05 * early
    return [Row("Host and broker after 1,000 games", figure, baseline, "< 80 MB, level", met)]


async def resuming():
    waits = []
    async with host() as first, guests_at(first.address) as guests:
        await guests.move()
        first.kill()
        for outage in (0.5, 1, 2, 3, 6):
            await asyncio.sleep(outage)
            began = perf_counter()
            async with host("--resume", "--port", parse_address(first.address).port):
                await guests.until(lambda _: all(visit.scene.online for visit in guests.visits))
                await guests.move()
                waits.append(perf_counter() - began)
    what, worst = "From `--resume` to a move on six clients, worst of 5", max(waits)
    return [Row(what, f"{worst:.2f} s", "", "< 5 s", worst < 5)]
