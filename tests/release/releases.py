"""The releases that today's code must keep faith with, and the files that each one wrote.

To pin another, list it here, have `pin/` write its files, and run the tests.
"""

import json
import subprocess
import zipfile
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import pytest


class Release(NamedTuple):
    version: str
    commit: str

    @property
    def files(self):
        return Path(__file__).with_name("files") / self.version

    def check_out(self, folder):
        """This needs git history."""
        command = ["git", "archive", "--format=zip", self.commit, "pan_lan", "scripts"]
        archive = subprocess.check_output(command, cwd=Path(__file__).parents[2])
        zipfile.ZipFile(BytesIO(archive)).extractall(folder)

    def read(self, name):
        return json.loads((self.files / name).read_bytes())


RELEASES = [Release("0.1.0", "e0675e561bbee732dd5869b3d3001ec08e595000")]

every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.version)


def cut_to(released, today):
    """Today's value less the keys that it has gained, which is all that it may differ by."""
    if isinstance(released, dict) and isinstance(today, dict):
        return {key: cut_to(released[key], today[key]) for key in released if key in today}
    if isinstance(released, list) and isinstance(today, list):
        return [*map(cut_to, released, today), *today[len(released) :]]
    return today
