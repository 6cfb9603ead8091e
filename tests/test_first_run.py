"""`scripts/play` in a fresh copy. These install the real packages, so they need the internet."""

import os
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.support.processes import free_port

pytestmark = [pytest.mark.thorough, pytest.mark.timeout(900)]

ROOT = Path(__file__).parents[1]


@pytest.fixture
def play(tmp_path):
    copy = tmp_path / "soirée jeux"
    for folder in ("pan_lan", "scripts"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / file, copy)

    def play(**settings):
        command = [sys.executable, copy / "scripts" / "bootstrap.py", "play", "--version"]
        env = os.environ | {"PYTHONUTF8": "1"} | settings
        return subprocess.run(command, env=env, capture_output=True, encoding="utf-8")

    play.environment = copy / ".venv"
    return play


def uv_cut_off():
    return {"UV_OFFLINE": "1", "UV_NO_CACHE": "1"}


def both_cut_off():
    nowhere = f"http://127.0.0.1:{free_port()}/"
    for_pip = {"PIP_CONFIG_FILE": os.devnull, "PIP_FIND_LINKS": "", "PIP_RETRIES": "0"}
    return uv_cut_off() | for_pip | {"PIP_INDEX_URL": nowhere}


def installer_of_textual(play):
    (file,) = play.environment.rglob("textual-*.dist-info/INSTALLER")
    return file.read_text("utf-8").strip()


def test_it_needs_the_internet_once_and_shows_its_progress(play):
    offline = play(**both_cut_off(), LANGUAGE="fr")
    assert offline.returncode == 1 and "Traceback" not in offline.stderr
    assert offline.stderr.endswith("Vérifie la connexion à Internet, puis relance la commande.\n")

    first = play()
    assert first.stdout == f"pan-lan {version('pan-lan')}\n", first.stderr
    assert [line[:3] for line in first.stderr.splitlines()[1:]] == ["1/3", "2/3", "3/3"]
    assert installer_of_textual(play) == "uv"

    later = play(**both_cut_off())
    assert (later.stdout, later.stderr) == (first.stdout, "")


def test_pip_does_the_work_where_uv_reaches_nothing(play):
    first = play(**uv_cut_off())
    assert first.stdout == f"pan-lan {version('pan-lan')}\n", first.stderr
    assert installer_of_textual(play) == "pip"
