"""The examples of docs/bots.md, run as a reader would."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import pan_lan

GUIDE = (Path(__file__).parents[2] / "docs" / "bots.md").read_text(encoding="utf-8")
FILES = re.findall(r"`(\w+\.py)`[^`]*```python\n(.*?)```", GUIDE, re.DOTALL)
RUNS = re.findall(
    r"```sh\npan-lan (simulate [^\n]*)\n```(?:\s*```text\n(.*?)```)?", GUIDE, re.DOTALL
)


def test_every_example_is_found_and_run():
    assert len(FILES) == GUIDE.count("```python")
    assert all(any(Path(name).stem in command for command, _ in RUNS) for name, _ in FILES)


@pytest.mark.parametrize(("command", "shown"), RUNS, ids=[run.split()[2] for run, _ in RUNS])
def test_a_command_prints_what_the_guide_shows(tmp_path, command, shown):
    for name, source in FILES:
        (tmp_path / name).write_text(source, encoding="utf-8")
    ran = subprocess.run(
        [sys.executable, "-m", "pan_lan", *command.split(), "--jobs", "1"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    if shown:
        assert shown in ran.stdout + ran.stderr
    else:
        assert ran.returncode == 0, ran.stderr


@pytest.mark.parametrize("name", pan_lan.__all__)
def test_the_guide_covers_the_public_api(name):
    assert hasattr(pan_lan, name)
    assert f"`{name}" in GUIDE
