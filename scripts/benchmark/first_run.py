"""`scripts/play` in a fresh copy with empty caches, beside 0.2.0, which installed with pip."""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from scripts.benchmark.rig import Row, Times
from scripts.benchmark.screens import program_on_a_terminal
from tests.release.releases import RELEASES

WITH_PIP = next(release for release in RELEASES if release.version == "0.2.0")
RUNS = 3
PATIENCE = 600


async def first_run():
    ours, theirs, signs_of_life = Times(), Times(), Times()
    for _ in range(RUNS):
        first_words, home_screen = await _run("HEAD")
        signs_of_life.append(first_words)
        ours.append(home_screen)
        theirs.append((await _run(WITH_PIP.commit))[1])
    ratio = ours.p50 / theirs.p50
    return [
        Row(
            "A first run, until the home screen, median",
            f"{ours.p50 / 1000:.1f} s ({ratio:.2f}×)",
            f"pan-lan {WITH_PIP.version}, {theirs.p50 / 1000:.1f} s",
            "≤ 0.5×",
            ratio <= 0.5,
        ),
        Row(
            "The same, until it shows progress",
            f"{signs_of_life.p50:.0f} ms",
            "",
            "< 1 s",
            signs_of_life.p50 < 1000,
        ),
    ]


async def _run(commit):
    """The seconds until it says that it is setting up, and until the home screen."""
    with TemporaryDirectory(dir=os.environ["PAN_LAN_HOME"]) as folder:
        copy = _clone(commit, Path(folder, "copy"))
        caches = {"PIP_CACHE_DIR": f"{folder}/pip", "UV_CACHE_DIR": f"{folder}/uv"}
        began = perf_counter()
        async with program_on_a_terminal(copy / "scripts" / "play", env=caches) as terminal:
            first_words = await terminal.shows("Setting up", PATIENCE)
            return first_words - began, await terminal.shows("Play solo", PATIENCE) - began


def _clone(commit, folder):
    subprocess.run(["git", "clone", "-q", "--no-checkout", ".", folder], check=True)
    subprocess.run(["git", "-C", folder, "checkout", "-q", commit], check=True)
    return folder
