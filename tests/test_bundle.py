"""The folder that scripts/bundle builds, on a computer with no Python to find."""

import json
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from pan_lan.net.broker.mosquitto import find_mosquitto
from tests.support.processes import PATIENCE, Launcher, Process

pytest.importorskip("PyInstaller", reason="needs the bundle extra")
pytestmark = [pytest.mark.thorough, pytest.mark.timeout(600)]

ROOT = Path(__file__).parents[1]
ENTRIES = """
import colorsys, statistics, xml.dom.minidom

class Sage:
    def choose(self, view):
        return min(view.moves(), key=view.risk)

class Clumsy:
    def choose(self, view):
        return statistics.mean([])
"""


class BundleLauncher(Launcher):
    def __init__(self, folder, executable):
        super().__init__(folder)
        self._executable = executable

    def start(self, *words, env=None):
        command = [self._executable, *map(str, words)]
        self._started.append(Process(command, self._folder, env or {}))
        return self._started[-1]


def build(folder):
    command = [sys.executable, "-m", "scripts.bundling", folder]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.fixture(scope="module")
def executable(tmp_path_factory):
    built = tmp_path_factory.mktemp("dist")
    done = build(built)
    assert done.returncode == 0, done.stderr
    copy = tmp_path_factory.mktemp("clé") / "game night"
    shutil.move(built / "pan-lan", copy)
    assert not any(path.is_symlink() for path in copy.rglob("*"))
    return shutil.which("pan-lan", path=copy)


def fetched(url):
    with build_opener(ProxyHandler({})).open(url, timeout=PATIENCE) as answer:
        return answer.read().decode()


def plays_with_phones(pan_lan):
    host = pan_lan.host("--web", "--bots", 2, "--seats", 3, "--games", 1)
    page = fetched(host.ready["web"])
    style = re.search(r"static/page\.css", page)[0]
    assert fetched(host.ready["web"] + style) == (ROOT / "pan_lan/web" / style).read_text("utf-8")
    bot = pan_lan.bot(host.address, "Zoe")
    assert bot.event("game_over")["shuffle"] == "fair"
    assert host.wait() == 0
    assert "Zoe" in pan_lan.run("results", "--html").stdout


def knows_itself(pan_lan):
    assert pan_lan.run("--version").stdout == f"pan-lan {version('pan-lan')}\n"
    assert f"amqtt {version('amqtt')}" in pan_lan.run("doctor").stdout
    assert "robots" in pan_lan.run("--help", env={"LANGUAGE": "fr"}).stdout


def runs_bots(pan_lan, folder):
    match = pan_lan.run("simulate", "--players", "expert,bold", "--games", 40, "--json")
    assert sum(json.loads(match.stdout)["wins"]) == 40
    (folder / "club.py").write_text(ENTRIES, encoding="utf-8")
    contest = pan_lan.start("contest", "club.py:Sage", "club.py:Clumsy", "--games", 4, "--json")
    first, last = (json.loads(contest.line()) for _ in range(2))
    assert (first["wins"], first["faults"], last["faults"]) == (4, 0, 4)
    contest.complaint("--debug")
    assert "club.py:10: the strategy raised StatisticsError" in contest.stderr
    assert f".{os.sep}pan-lan contest" in contest.stderr


def starts_mosquitto(pan_lan):
    host = pan_lan.host("--broker", "mosquitto", "--bots", 2, "--seats", 2, "--games", 1)
    assert host.wait() == 0
    assert host.events("game_over")


def draws_the_screens(executable):
    from tests.support.terminals import Terminal

    terminal = Terminal(["/usr/bin/env", "-u", "PYTHONUTF8", executable], {}, controlling=True)
    try:
        terminal.shows("Host a table")
    finally:
        terminal.popen.kill()
        terminal.popen.wait()


def starts_after_a_stick_and_a_download(executable, folder):
    """macOS's `xattr` is played by a script that finds every file quarantined."""
    bundle, lifted = Path(executable).parent, folder / "lifted"
    (folder / "xattr").write_text(f'#!/bin/sh\n[ "$1" = -p ] || printf "%s\\n" "$@" >>"{lifted}"\n')
    (folder / "xattr").chmod(0o755)
    Path(executable).chmod(0o644)
    command = ["sh", "start.sh", "--version"]
    options = {"capture_output": True, "text": True, "env": {"PATH": f"{folder}:{os.defpath}"}}
    assert subprocess.run(command, cwd=bundle, **options).stdout.startswith("pan-lan ")
    assert {bundle / name for name in lifted.read_text().splitlines()} >= set(bundle.rglob("*"))
    shutil.copy(bundle / "start.sh", folder)
    assert "Copy the whole folder" in subprocess.run(command, cwd=folder, **options).stderr


def test_a_copy_does_everything_with_no_python_to_find(executable, tmp_path, monkeypatch):
    """It is one test, since each process that ran a part would build a bundle of its own."""
    programs = tmp_path / "programs"
    programs.mkdir()
    if mosquitto := find_mosquitto():
        (programs / Path(mosquitto).name).symlink_to(mosquitto)
    monkeypatch.setenv("PATH", str(programs))
    for name in [name for name in os.environ if name.startswith(("PYTHON", "VIRTUAL_ENV"))]:
        monkeypatch.delenv(name)
    with BundleLauncher(tmp_path, executable) as pan_lan:
        knows_itself(pan_lan)
        plays_with_phones(pan_lan)
        runs_bots(pan_lan, tmp_path)
        if mosquitto:
            starts_mosquitto(pan_lan)
    if os.name == "posix":
        draws_the_screens(executable)
        starts_after_a_stick_and_a_download(executable, tmp_path)


def test_a_folder_that_is_no_bundle_is_never_replaced(tmp_path):
    (tmp_path / "pan-lan" / "docs").mkdir(parents=True)
    refused = build(tmp_path)
    assert refused.returncode == 1
    assert "is no bundle" in refused.stderr
    assert (tmp_path / "pan-lan" / "docs").exists()
