"""Today's code beside the first release, which is taken from git history.

They take turns in short blocks, so that whatever else the machine does weighs on both.
"""

import asyncio
import os
import subprocess
import sys
from contextlib import AsyncExitStack
from pathlib import Path

from scripts.benchmark.rig import Row, Times, first_line, python
from scripts.benchmark.screens import time_the_first_frame
from tests.release.releases import RELEASES

BLOCKS = 20
LAUNCHES = 21

# It runs in either checkout, on that one's own host, clients and benchmark.
_MOVES = """
import asyncio, json, sys
from scripts.benchmark.echo import run
from scripts.benchmark.guests import guests_at
from scripts.benchmark.moves import timed
from scripts.benchmark.rig import host

async def main():
    async with host() as table, guests_at(table.address) as guests:
        while await asyncio.to_thread(sys.stdin.readline):
            print(json.dumps(await timed(guests.move, 45)), flush=True)

run(main())
"""


async def beside_the_release():
    release = RELEASES[0]
    checkouts = Path.cwd(), _compiled_checkout(release)
    moves, frames = await _moves(checkouts), (Times(), Times())
    for _ in range(LAUNCHES):
        for checkout, times in zip(checkouts, frames, strict=True):
            times.append(await time_the_first_frame("-m", "pan_lan", cwd=checkout))
    return [
        _row("Move to six clients, median", *moves, release, 1.3),
        _row("From launch to the first frame, median", *frames, release, 1.1),
    ]


def _compiled_checkout(release):
    release.check_out(folder := Path(os.environ["PAN_LAN_HOME"], "release"))
    subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
    return folder


async def _moves(checkouts):
    times = {}
    async with AsyncExitStack() as stack:
        for checkout in checkouts:
            timer = python("-c", _MOVES, cwd=checkout, stdin=asyncio.subprocess.PIPE)
            times[await stack.enter_async_context(timer)] = Times()
        for block in range(1 + BLOCKS):
            for timer in times:
                timer.stdin.write(b"\n")
                measured = await first_line(timer)
                # The first block only warms them up.
                times[timer] += measured if block else []
        for timer in times:
            # Each then ends its own host.
            timer.stdin.close()
            await timer.wait()
    return times.values()


def _row(what, ours, theirs, release, most):
    ratio, baseline = ours.p50 / theirs.p50, f"pan-lan {release.version}, {theirs.p50:.1f} ms"
    return Row(what, f"{ours.p50:.1f} ms ({ratio:.2f}×)", baseline, f"≤ {most}×", ratio <= most)
