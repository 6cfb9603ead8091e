import json
import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from pan_lan import HouseRules
from pan_lan.cli.parser import parser
from pan_lan.engine.record import audit, replay
from pan_lan.store.records import read_record
from tests.support.processes import Launcher

COMMAND = [sys.executable, "-m", "pan_lan", "simulate"]


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def simulate(flags):
    with Launcher(".") as launcher:
        return launcher.run("simulate", *flags.split())


def write_bot(folder, *lines):
    head = "import os, random\nos.write(1, b'loading')\nclass Mine:\n  def choose(self, view):\n"
    (folder / "mine.py").write_text(head + "".join(f"    {line}\n" for line in lines))


def test_a_seed_gives_one_result_on_any_number_of_cores_whatever_a_bot_prints(tmp_path):
    write_bot(tmp_path, "print('hmm')", "os.write(1, b'!')", "return random.choice(view.moves())")
    flags = "--players mine.py:Mine,random,bold --games 100 --seed 7 --json --jobs "
    one, three = (json.loads(simulate(flags + jobs).stdout) for jobs in "13")
    assert one == three
    assert one["games"] == sum(one["wins"]) == 100
    for wins, (low, high) in zip(one["wins"], one["intervals"], strict=True):
        assert low < wins / 100 < high


def test_the_records_replay_to_the_wins_in_the_table(tmp_path):
    rules = "--skip-cost all --turn-order clockwise --no-double-click"
    table = simulate(f"--players expert,bold --games 12 --records out/games {rules}").stdout
    records = [read_record(path) for path in (tmp_path / "out/games").iterdir()]
    assert len(records) == 12
    for record in records:
        audit(record, record.proof)
        assert record.rules == HouseRules("all", "clockwise", False)
    winners = [record.players[replay(record).board.winner] for record in records]
    assert [line.split()[:2] for line in table.splitlines()[2:]] == [
        ["expert", str(winners.count("expert 1"))],
        ["bold", str(winners.count("bold 2"))],
    ]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("return 1 / 0", ["mine.py:5: ", "ZeroDivisionError", "game 1 with --seed 3"]),
        ("os._exit(0)", ["ended suddenly"]),
    ],
)
def test_a_faulty_strategy_ends_the_match_with_a_sentence(tmp_path, line, words):
    write_bot(tmp_path, line)
    ended = simulate("--players bold,mine.py:Mine --seed 3 --jobs 1 --json")
    assert (ended.code, ended.stdout) == (1, "")
    assert all(word in ended.stderr for word in words)
    assert "pan_lan" not in ended.stderr


def test_a_fault_gives_its_record_and_a_command_that_stops_at_a_breakpoint(tmp_path):
    lines = "if view.board.clicks == 3:", "  breakpoint(); 1 / 0", "return view.moves()[0]"
    write_bot(tmp_path, *lines)
    said = simulate("--players bold,mine.py:Mine --jobs 1").stderr
    assert 'mine.py", line 6, in choose' in said
    record = read_record(Path(re.search("The game so far is in (.*)", said)[1]))
    assert replay(record).board.clicks == 3
    again = shlex.split(said.splitlines()[-1])[2:]
    debugged = subprocess.run(
        [*COMMAND, *again], input="p view.board.decision\nc\n", capture_output=True, text=True
    )
    assert f"(Pdb) {replay(record).board.decision}\n" in debugged.stdout
    assert (debugged.returncode, "ZeroDivisionError" in debugged.stderr) == (1, True)


@pytest.mark.parametrize(
    "flags",
    [
        "",
        "--players bold",
        "--players bold,,bold",
        "--players " + ",".join(["bold"] * 7),
        "--players bold,clever",
        "--players bold,missing.py:Bot",
        "--players bold,bold --games 0",
        "--players bold,bold --debug 1",
        "--players bold,bold --seed 1 --debug 1001",
        "--players bold,bold --jobs 0",
        "--players bold,bold --skip-cost some",
    ],
)
def test_wrong_usage_exits_2(flags):
    assert CliRunner().invoke(parser(["simulate"]), ["simulate", *flags.split()]).exit_code == 2


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_progress_shows_and_ctrl_c_ends_the_workers_quietly():
    flags = ["--players", "bold,bold", "--games", "100000000", "--jobs", "1"]
    with subprocess.Popen(
        [*COMMAND, *flags],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as match:
        try:
            assert "of 100000000" in match.stderr.readline()
        finally:
            os.killpg(match.pid, signal.SIGINT)
        # Stderr ends only once every worker has let go of it.
        *_, last = said = match.stderr.readlines()
    assert match.returncode == 130
    assert last.startswith("Stopped.")
    assert not any("Traceback" in line for line in said)
