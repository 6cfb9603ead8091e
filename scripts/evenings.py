"""Simulates evenings on every core, and exits 1 if anyone is shown or given the wrong thing.

.venv/bin/python -m scripts.evenings [--count 50] [--first 0] [--people N] [--shared]
.venv/bin/python -m scripts.evenings --replay SEED [--person NAME]
"""

import argparse
import logging
import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, islice
from statistics import median
from time import process_time
from typing import NamedTuple

from tests.simulator import report
from tests.simulator.evening import simulate
from tests.simulator.script import script_of


class Summary(NamedTuple):
    seed: int
    failure: str
    checks: set[str]
    """Those that failed."""
    seconds: float
    """Of CPU."""
    totals: Counter[str]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--people", type=int, help="so many at every evening")
    parser.add_argument("--shared", action="store_true", help="only seeds with a shared device")
    parser.add_argument("--replay", type=int, metavar="SEED", help="print what happened")
    parser.add_argument("--person", metavar="NAME", help="with --replay, print what they saw")
    asked = parser.parse_args()
    # The report has whatever was logged as an error.
    logging.lastResort = logging.NullHandler()
    if asked.replay is not None:
        return _replay(asked.replay, asked.people, asked.person)
    summaries = []
    with ProcessPoolExecutor() as pool:
        scripts = (script_of(seed, asked.people) for seed in count(asked.first))
        wanted = (each.seed for each in scripts if each.has_a_shared_device or not asked.shared)
        seeds = islice(wanted, asked.count)
        for summary in pool.map(partial(_summarise, asked.people), seeds):
            summaries.append(summary)
            if summary.failure:
                print(summary.failure, end="\n\n", flush=True)
            if len(summaries) % 25 == 0:
                print(f"{len(summaries)} of {asked.count}", file=sys.stderr, flush=True)
    _print_the_totals(summaries)
    return int(any(summary.failure for summary in summaries))


def _summarise(people: int | None, seed: int) -> Summary:
    began = process_time()
    try:
        party, faults = simulate(script_of(seed, people))
    except Exception:
        failure = f"Seed {seed} broke the simulator itself:\n{traceback.format_exc()}"
        return Summary(seed, failure, {"simulator"}, process_time() - began, Counter())
    totals = Counter(
        people=len(party.people),
        games=len(party.referee.final_standings.games),
        screens=sum(len(person.device.sights) for person in party.owners),
        picks=sum(len(person.acts) for person in party.owners),
    )
    failure = report.failure(party, faults) if faults else ""
    return Summary(seed, failure, {fault.check for fault in faults}, process_time() - began, totals)


def _print_the_totals(summaries: list[Summary]) -> None:
    totals = sum((summary.totals for summary in summaries), Counter())
    print(", ".join(f"{total:,} {kind}" for kind, total in totals.items()))
    seconds = [summary.seconds for summary in summaries]
    print(f"CPU an evening: median {median(seconds):.1f} s, most {max(seconds):.1f} s")
    for check in sorted({check for summary in summaries for check in summary.checks}):
        seeds = [summary.seed for summary in summaries if check in summary.checks]
        print(f"{check}: {len(seeds)} evenings, first seeds {seeds[:8]}")
    failed = sum(bool(summary.failure) for summary in summaries)
    print(f"{len(summaries) - failed} passed, {failed} failed")


def _replay(seed: int, people: int | None, name: str | None) -> int:
    script = script_of(seed, people)
    names = [part.name for part in script.cast]
    if name and name not in names:
        sys.exit(f"{name} is not at that evening. Choose one of: {', '.join(names)}")
    party, faults = simulate(script)
    print(script, *report.what_happened(party), sep="\n")
    if name:
        print(f"\nWhat {name} saw and did:", *report.seen_by(party.who_is(name)), sep="\n")
    print(*(f"\n[{fault.check}] {fault.person}: {fault.what}" for fault in faults), sep="")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
