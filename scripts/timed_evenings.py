"""Measures how near to their time simulated evenings end, and exits 1 if over 1 in 20 miss it.

.venv/bin/python -m scripts.timed_evenings [--count 100] [--people 6 40] [--minutes 30 90]
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import mean, pstdev

from tests.simulator import timing

WITHIN_SECONDS = 180


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--people", type=int, nargs=2, default=(6, 40), metavar=("FEWEST", "MOST"))
    parser.add_argument("--minutes", type=int, nargs=2, default=(30, 90), metavar=("LEAST", "MOST"))
    parser.add_argument("--in-full", action="store_true", help="with the network and the screens")
    asked = parser.parse_args()
    seeds = range(asked.first, asked.first + asked.count)
    dice = [Random(f"timed evening {seed}") for seed in seeds]
    people = [each.randint(*asked.people) for each in dice]
    minutes = [each.randint(*asked.minutes) for each in dice]
    play = timing.seconds_in_full if asked.in_full else timing.seconds_on_the_host_alone
    errors = []
    with ProcessPoolExecutor() as pool:
        for n, seconds in enumerate(pool.map(play, seeds, people, minutes)):
            errors.append(late := seconds - 60 * minutes[n])
            print(f"{seeds[n]}: {people[n]} people, {minutes[n]} min, {late:+.0f} s", flush=True)
    on_time = sum(abs(late) <= WITHIN_SECONDS for late in errors)
    print(f"{on_time} of {len(errors)} ended within {WITHIN_SECONDS} s of their time.")
    print(f"Mean {mean(errors):+.0f} s, standard deviation {pstdev(errors):.0f} s.")
    return int(on_time < 0.95 * len(errors))


if __name__ == "__main__":
    sys.exit(main())
