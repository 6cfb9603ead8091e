import json
import re
import signal
import subprocess
import sys

import psutil
import pytest
from typer.testing import CliRunner

from pan_lan.cli.parser import parser
from tests.support.processes import PATIENCE

COMMAND = [sys.executable, "-m", "pan_lan", "contest"]
NOISY = """import os, random
os.write(1, b"loading")
class Bot:
    def __init__(self, fails=False):
        self.fails = fails
    def choose(self, view):
        print("hmm")
        if self.fails and view.board.clicks == 2:
            raise ValueError(f"at {view.board.decision}")
        return random.choice(view.moves())
"""


@pytest.fixture(autouse=True)
def a_club(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "club").mkdir()
    (tmp_path / "club/noisy.py").write_text(NOISY)
    (tmp_path / "club/broken.py").write_text("class Bot(:")


def contest(*words):
    return subprocess.run([*COMMAND, *words], capture_output=True, text=True)


def test_a_club_is_ranked_and_a_fault_is_played_again(tmp_path):
    entrants = "club", "frail=club/noisy.py:Bot(fails=True)", "bold", "bold"
    ran = contest(*entrants, "--games", "48", "--seed", "1", "--records", "out", "--json")
    rows = {row["name"].replace("\\", "/"): row for row in map(json.loads, ran.stdout.splitlines())}
    broken, sound = "club/broken.py:Bot", ["club/noisy.py:Bot", "bold #4", "bold #5"]
    assert ran.returncode == 0 and set(rows) == {broken, entrants[1], *sound}
    assert [row["wins"] for row in rows.values()] == sorted(
        (row["wins"] for row in rows.values()), reverse=True
    )
    assert [rows[broken][key] for key in ("games", "wins", "faults")] == [48, 0, 48]
    assert 0 < rows[entrants[1]]["faults"] < 48 and not any(rows[n]["faults"] for n in sound)
    assert sum(row["wins"] for row in rows.values()) == len(list(tmp_path.glob("out/game-*"))) > 0

    assert ran.stderr.count("The first fault of") == 2
    report = ran.stderr.partition("The first fault of frail")[2]
    error, number = (re.search(text, report)[0] for text in (r"ValueError: .*", r"--debug \d+"))
    again = contest(*entrants, "--games", "48", "--seed", "1", *number.split())
    assert again.returncode == 1 and error in again.stderr


@pytest.mark.parametrize(
    "words",
    [
        "",
        "bold",
        "bold clever",
        "bold nowhere/",
        "bold bold --seats 3",
        "bold bold --games 0",
        "bold bold --seed 1 --debug 1001",
        pytest.param("bold club/noisy.py:Typo", marks=pytest.mark.thorough),
    ],
)
def test_wrong_usage_exits_2(words):
    assert CliRunner().invoke(parser(["contest"]), ["contest", *words.split()]).exit_code == 2


def stuck_contest(tmp_path, wait):
    (tmp_path / "stuck.py").write_text(
        "import sys, time, os, re\nclass Bot:\n def choose(self, view):\n"
        f"  if len(view.hand) == 4 and view.seat == 0:\n   print('stuck', flush=True); {wait}\n"
        "  return view.moves()[0]"
    )
    words = ["stuck.py:Bot", "bold", "--games", "2", "--json"]
    popen = psutil.Popen([*COMMAND, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    assert popen.stderr.readline().strip() == b"stuck"
    return popen


def test_workers_die_with_their_parent(tmp_path):
    with stuck_contest(tmp_path, "time.sleep(600)") as parent:
        parent.kill()
        # Stderr ends only once every worker has let go of it, and a hang would have said more.
        assert parent.communicate(timeout=PATIENCE) == (b"", b"")


@pytest.mark.thorough
def test_a_suspended_run_blames_no_bot(tmp_path):
    wait = "[time.sleep(0.01) for _ in iter(lambda: os.path.exists('go'), True)]"
    with stuck_contest(tmp_path, wait) as parent:
        everyone = [parent, *parent.children(recursive=True)]
        for process in everyone:
            process.suspend()
        # Longer than every limit on a move. The processes have the system's clock, not a fake one.
        with pytest.raises(psutil.TimeoutExpired):
            psutil.Process(parent.pid).wait(6)
        for process in everyone:
            process.resume()
        with pytest.raises(psutil.TimeoutExpired):
            psutil.Process(parent.pid).wait(0.3)
        (tmp_path / "go").touch()
        out, _ = parent.communicate(timeout=PATIENCE)
    assert [json.loads(line)["faults"] for line in out.splitlines()] == [0, 0]


@pytest.mark.thorough
@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_ctrl_c_prints_the_ranking_so_far(flags):
    with subprocess.Popen(
        [*COMMAND, "bold", "random", "cautious", "--seats", "2", "--games", "10000000", *flags],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as running:
        # A game or two may be all that the first line counts.
        assert all("Games played" in running.stderr.readline() for _ in range(2))
        running.send_signal(signal.SIGINT)
        printed, said = running.communicate(timeout=PATIENCE)
    assert running.returncode == 130 and "Stopped." in said
    if flags:
        rows = [json.loads(line) for line in printed.splitlines()]
        shares = [row["wins"] / row["games"] for row in rows if row["partial"]]
        assert len(shares) == 3 and shares == sorted(shares, reverse=True)
    else:
        assert "cautious" in printed and "This ranking is partial" in printed
