"""Measures pan-lan with real processes on loopback, and prints the table of docs/performance.md."""

import argparse
import json
import os
import platform
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from pan_lan.net.broker.mosquitto import find_mosquitto
from pan_lan.runtime.event_loop import run
from pan_lan.store.log import start_log
from scripts.benchmark import (
    breakdown,
    contest,
    deputy,
    discovery,
    endurance,
    first_run,
    full_room,
    moves,
    outage,
    phones,
    release,
    rival,
    screens,
)
from tests.support.namespaces import why_no_namespaces
from tests.web.phone import CHROMIUM

MEASURES = {
    "mosquitto": moves.on_mosquitto,
    "breakdown": breakdown.breakdown,
    "key": screens.key_to_screen,
    "launch": screens.first_frame,
    "first-run": first_run.first_run,
    "memory": endurance.memory,
    "idle": screens.idle,
    "crowd": moves.crowd,
    "tables": moves.many_tables,
    "room": full_room.moves,
    "room-memory": full_room.memory,
    "seating": full_room.seating_time,
    "resume": endurance.resuming,
    "deputy": deputy.deputy,
    "outage": outage.playing_again,
    "phones": phones.room_of_phones,
    "sharers": partial(phones.room_of_phones, seconds=150, sharing=4),
    "tap": phones.taps,
    "load": phones.first_load,
    "contest": contest.club_night,
    "multicast": discovery.questions,
    "release": release.beside_the_releases,
    "boardgame.io": rival.beside_boardgame_io,
}
NEED_MOSQUITTO = {"mosquitto", "tables"}
NEED_CHROMIUM = {"tap", "load"}
NEED_NAMESPACES = {"multicast", "outage"}


def machine():
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return (
        f"{next(models, platform.machine())}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()}, "
        f"Python {platform.python_version()}"
    )


def show(rows, as_json):
    for row in rows:
        met = {True: "yes", False: "**no**", None: ""}[row.met]
        line = json.dumps(row._asdict()) if as_json else f"| {' | '.join([*row[:-1], met])} |"
        print(line, flush=True)


async def measure(asked):
    load_before, figures = os.getloadavg()[0], {}
    if not asked.json:
        print("| What | Measured | Baseline | Target | Met |\n|---|---|---|---|---|")
    if not asked.only:
        result = await moves.race("embedded", blocks=16 if asked.quick else 40)
        figures = result.figures()
        show(moves.embedded_rows(result) + await moves.floor(result.sizes), asked.json)
    for name in asked.only or ([] if asked.quick else MEASURES):
        if name in NEED_MOSQUITTO and not find_mosquitto():
            print(f"Skipped {name}: Mosquitto is not installed.", file=sys.stderr)
        elif name in NEED_CHROMIUM and not CHROMIUM:
            print(f"Skipped {name}: Chromium is not installed.", file=sys.stderr)
        elif name == "boardgame.io" and not rival.has_node():
            print(f"Skipped {name}: Node and npm are not installed.", file=sys.stderr)
        elif name in NEED_NAMESPACES and (why := why_no_namespaces()):
            print(f"Skipped {name}: {why}.", file=sys.stderr)
        else:
            show(await MEASURES[name](), asked.json)
    if asked.json:
        print(json.dumps(figures | {"machine": machine(), "load": round(load_before, 2)}))
    else:
        print(f"\n{machine()}. Load average before the run: {load_before:.1f}.")


def main():
    parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only moves on the embedded broker")
    parser.add_argument("--only", nargs="+", choices=MEASURES, help="only these other measures")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    asked = parser.parse_args()
    # Not the system's temporary folder: that may be in memory, where a journal's sync is free.
    (build := Path("build").absolute()).mkdir(exist_ok=True)
    with TemporaryDirectory(dir=build, ignore_cleanup_errors=True) as home:
        for name in [name for name in os.environ if name.startswith("PAN_LAN_")]:
            if name != "PAN_LAN_MOSQUITTO":
                del os.environ[name]
        # Libraries come compiled. Without this, pan-lan alone might be compiled at each launch.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update(PAN_LAN_HOME=home, PAN_LAN_BIND="127.0.0.1", LANGUAGE="en")
        start_log()
        run(measure(asked))


if __name__ == "__main__":
    main()
