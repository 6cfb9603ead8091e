"""Real hosts whose owner, terminal or disk lets them down."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from asyncio import to_thread
from contextlib import closing

import pytest

from pan_lan.store.records import past_games
from pan_lan.store.resuming import unfinished_evenings
from tests.support import terminals
from tests.support.journals import left_behind
from tests.support.processes import PATIENCE, free_port, posix_only
from tests.support.terminals import on_a_terminal
from tests.support.visits import guest_at, is_asked, is_over, scene_where

AGAINST_A_BOT = ("--seats", 2, "--bots", 1, "--level", "bold", "--turn-seconds", 0)
BOTS_ALONE = ("--seats", 2, "--bots", 2, "--level", "bold", "--pace", "instant", "--port", 0)
HOW_TO_RESUME = "pan-lan host --resume"


def pester(popen):
    """One signal after another, until it has gone."""
    until = time.monotonic() + PATIENCE
    while popen.poll() is None:
        assert time.monotonic() < until
        popen.send_signal(signal.SIGINT)
        popen.send_signal(signal.SIGTERM)
        time.sleep(0.005)
    return popen.returncode


def wait_until(is_so):
    until = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < until
        time.sleep(0.02)


@posix_only("hang-ups and no signals between processes")
@pytest.mark.thorough
async def test_each_way_out_adjourns_and_each_resume_is_at_the_same_card(pan_lan):
    def impatient_under_nohup():
        host.popen.send_signal(signal.SIGHUP)
        assert pan_lan.run("tables", host.address).out, "the hang-up was obeyed"
        assert pester(host.popen) == host.wait() == 0
        assert "cannot play until" in host.stderr and f"{HOW_TO_RESUME} --headless" in host.stderr

    def lose_the_terminal(terminal):
        terminal.hang_up()
        assert terminal.popen.wait(PATIENCE) == 0

    def press_ctrl_c_and_insist(terminal):
        terminal.send(b"\x03")
        terminal.until(lambda: terminal.echoes)
        terminal.send(b"\x03")
        terminal.shows(HOW_TO_RESUME)
        terminal.exit_code()

    def be_terminated(terminal):
        terminal.popen.terminate()
        assert terminal.exit_code() == 0 and terminal.echoes
        terminal.shows(HOW_TO_RESUME)

    async def is_adjourned():
        assert not (await scene_where(visit, lambda scene: scene.adjourned)).room.over
        assert [evening.crashed for evening in unfinished_evenings()] == [False]

    host = pan_lan.host(*AGAINST_A_BOT, "--games", 1, "--port", free_port(), prefix=["nohup"])
    async with guest_at(host.address) as visit:
        asked = await scene_where(visit, lambda s: is_asked(s) and len(s.game.board.to_move) == 1)
        await to_thread(impatient_under_nohup)
        await is_adjourned()
        for words, way_out in [
            (("host", "--resume", "--headless"), lose_the_terminal),
            (("host", "--resume", "--plain", "--no-play"), lose_the_terminal),
            (("host", "--resume"), press_ctrl_c_and_insist),
            ((), be_terminated),
        ]:
            with on_a_terminal(*words) as terminal:
                if not words:
                    await to_thread(terminal.shows, "Resume the evening")
                    terminal.send(b"r")
                assert (await scene_where(visit, is_asked)).game.view == asked.game.view
                await to_thread(terminal.shows, "table is open" if "--headless" in words else "Ana")
                await to_thread(way_out, terminal)
            await is_adjourned()
        last = await to_thread(pan_lan.host, "--resume")
        await scene_where(visit, is_over, playing=True)
    assert last.wait() == 0 and "adjourned" not in last.stderr and not unfinished_evenings()


def test_a_person_is_asked_which_evening_and_a_script_is_told(pan_lan):
    real = pan_lan.host(*BOTS_ALONE, "--name", "Kitchen")
    real.event("game_over")
    real.kill()
    left_behind("Oops", day=time.time() / 86400, phase="adjourned")
    moved = pan_lan.host("--resume", "--port", port := free_port())
    moved.kill()
    moved.wait()
    assert "Resuming the evening of Kitchen (" in moved.stderr
    with on_a_terminal("host", "--resume", "--plain") as terminal:
        terminal.shows("2. Oops: ")
        assert "1. Kitchen: " in terminal.text and ", 0 games" in terminal.text
        terminal.send(b"1\n")
        terminal.shows(f"pan-lan join 127.0.0.1:{port}")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a pipe of a set size")
def test_a_script_that_stops_reading_stalls_nothing_and_loses_no_line():
    command = [sys.executable, "-m", "pan_lan", "host", "--headless", "--json", "--games", "50"]
    reader, writer = os.pipe()
    terminals.fcntl.fcntl(writer, terminals.fcntl.F_SETPIPE_SZ, 4096)
    unread, closed_stderr = os.pipe()
    os.close(unread)
    host = subprocess.Popen([*command, *map(str, BOTS_ALONE)], stdout=writer, stderr=closed_stderr)
    try:
        os.close(writer)
        os.close(closed_stderr)
        wait_until(lambda: len(past_games()) == 50 and not unfinished_evenings())
        with os.fdopen(reader) as output:
            lines = list(output)
        assert sum(map(len, lines)) > 4096 and host.wait(PATIENCE) == 0
        assert [json.loads(line).get("game") for line in lines] == [None, *range(1, 51)]
    finally:
        host.kill()


def test_a_closed_output_ends_nothing():
    command = [sys.executable, "-m", "pan_lan", "host", "--headless", "--json", "--games", "3"]
    reader, writer = os.pipe()
    os.close(reader)
    with closing(os.fdopen(writer)) as closed:
        subprocess.run(
            [*command, *map(str, BOTS_ALONE)], stdout=closed, timeout=PATIENCE, check=True
        )
    assert len(past_games()) == 3


async def test_ctrl_s_in_plain_mode_stalls_nothing_and_loses_nothing():
    words = ("host", "--plain", "--no-play", "--pace", "instant", "--port", port := free_port())
    words += ("--name", "Kitchen")
    with on_a_terminal(*words, *AGAINST_A_BOT) as terminal:
        await to_thread(terminal.shows, "pan-lan join")
        async with guest_at(f"127.0.0.1:{port}") as visit:
            await to_thread(terminal.shows, "1. Deal: 2 players [Enter]")
            os.write(terminal.master, b"\x131\n")
            await scene_where(visit, lambda scene: scene.room.result, playing=True)
            terminal.read(0)
            assert b"wins!" not in terminal.output
            terminal.send(b"\x11")
            await to_thread(terminal.shows, "Another game?")


@posix_only("ulimit")
def test_on_a_full_disk_a_solo_game_says_so_and_goes_on(pan_lan):
    no_room = ("sh", "-c", 'ulimit -f 0; exec "$@"', "-")
    solo = pan_lan.start("solo", "--plain", "--pace", "instant", "--bots", 1, prefix=no_room)
    while sum("wins!" in line for line in solo.out) < 2:
        if "[Enter]" in solo.line():
            solo.type("\n")
    solo.type("q\n")
    assert solo.wait() == 0 and solo.stdout.count("Play goes on, but that game is not saved") == 1


def test_a_record_that_cannot_be_written_stops_no_evening(pan_lan, home):
    home.mkdir()
    (home / "records").write_text("a file in the way")
    host = pan_lan.host(*BOTS_ALONE, "--games", 2)
    assert host.wait() == 0 and host.stderr.count("that game is not saved") == 2
    assert [event["record"] for event in host.events("game_over")] == [None, None]


def test_a_read_only_journal_is_named_as_such(pan_lan):
    # Root may write anything, until it gives that right up.
    prefix = ("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if is_root and not shutil.which("setpriv"):
        pytest.skip("root needs setpriv to be refused a file")
    path = left_behind("Kitchen")
    path.chmod(0o400)
    host = pan_lan.run("host", "--headless", "--resume", prefix=prefix * is_root)
    assert host.code == 1 and f"{path} is read-only" in host.stderr
    assert "damaged" not in host.stderr and list(path.parent.iterdir()) == [path]
