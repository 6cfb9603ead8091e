"""What differs between systems. Under Wine, these run on Windows' own Python."""

import ast
import asyncio
import json
import logging
import os
import selectors
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

import pan_lan
from pan_lan.net import mqtt
from pan_lan.net.address import Address
from pan_lan.runtime.batched_selector import BatchedSelector
from pan_lan.runtime.event_loop import MqttEventLoop
from pan_lan.store import log
from pan_lan.store.records import write_record
from tests.support.games import random_record
from tests.support.processes import PATIENCE, Process

only_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows does this")

CLOSING_THE_WINDOW = """
import ctypes, sys, threading
def close():
    sys.stdin.readline()
    # What the console calls, on a new thread, with CTRL_CLOSE_EVENT.
    ctypes.windll.kernelbase.CtrlRoutine(2)
threading.Thread(target=close, daemon=True).start()
from pan_lan.cli import main
main()
"""


def test_only_runtime_knows_which_system_this_is():
    telltales = {"sys.platform", "os.name", "termios", "fcntl", "msvcrt", "ctypes.windll"}
    source, found = Path(pan_lan.__file__).parent, set()
    for path in source.rglob("*.py"):
        nodes = ast.walk(ast.parse(path.read_bytes()))
        names = {ast.unparse(n) for n in nodes if isinstance(n, ast.Name) or _is_dotted(n)}
        found |= {path.relative_to(source).parts[0]} if names & telltales else set()
    assert found == {"runtime"}


def _is_dotted(node):
    return isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name)


@pytest.mark.thorough
def test_a_link_that_drops_at_any_moment_does_not_end_a_select_loop():
    async def dial_and_be_hung_up_on():
        async with await asyncio.start_server(lambda _, w: w.close(), "127.0.0.1", 0) as server:
            address = Address("127.0.0.1", server.sockets[0].getsockname()[1])
            tries = [mqtt._Connection("127.0.0.1", address, None, ["t"]) for _ in range(200)]
            return [await each.opened for each in tries]

    with asyncio.Runner(loop_factory=lambda: MqttEventLoop(selectors.SelectSelector())) as runner:
        assert all(runner.run(dial_and_be_hung_up_on()))


def test_a_loop_watches_more_sockets_than_select_takes_on_windows():
    with ExitStack() as stack:
        loop = stack.enter_context(closing(MqttEventLoop(BatchedSelector())))
        sockets = [stack.enter_context(socket.socket(type=socket.SOCK_DGRAM)) for _ in range(600)]
        heard = loop.create_future()

        def hear(each):
            heard.set_result(each.recv(10))

        for each in sockets:
            each.bind(("127.0.0.1", 0))
            loop.add_reader(each, hear, each)
        loop.call_later(0.01, sockets[0].sendto, b"hello", sockets[-1].getsockname())
        assert loop.run_until_complete(asyncio.wait_for(heard, PATIENCE)) == b"hello"


def test_arguments_are_taken_as_typed_but_a_pattern_still_finds_files(pan_lan, tmp_path):
    host = pan_lan.host("--name", "~ %OS% $$ *")
    assert json.loads(pan_lan.run("tables", host.address, "--json").stdout)["name"] == "~ %OS% $$ *"
    if sys.platform == "win32":
        for number in (1, 2):
            write_record(random_record(number), tmp_path / f"[{number}].json")
        assert len(pan_lan.run("replay", "--json", "*.json").out) == 2
        assert len(pan_lan.run("replay", "--json", "[1].json").out) == 1


@pytest.mark.parametrize("encoding", ["cp1252", "cp850"])
def test_lines_keep_their_accents_in_an_old_code_page(encoding):
    with subprocess.Popen(
        [sys.executable, "-m", "pan_lan", "solo", "--plain", "--name", "Thaïs"],
        env=os.environ | {"PYTHONIOENCODING": encoding, "LANGUAGE": "fr"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as game:
        # The input stays open, because its end would close the game before the line came back.
        game.stdin.write("t déjà vu\r\n".encode(encoding))
        game.stdin.flush()
        said = next(line for line in game.stdout if line.startswith(b"<"))
        game.communicate()
    assert said.decode(encoding).strip() == "<Thaïs> déjà vu"


def test_the_log_is_rotated_while_another_client_keeps_one_too(monkeypatch):
    monkeypatch.setattr(log, "LARGEST_LOG", 10)
    log.log_path().parent.mkdir()
    one, other = (log._SharedLog(log.log_path()) for _ in range(2))
    for handler, words in [(one, "a first long line"), (other, "next"), (one, "last")]:
        handler.handle(logging.makeLogRecord({"msg": words}))
    assert log.log_path().read_text().split() == ["next", "last"]
    assert Path(f"{log.log_path()}.1").read_text() == "a first long line\n"


@only_windows
def test_closing_the_window_adjourns_the_evening(pan_lan, tmp_path):
    words = ["host", "--headless", "--json", "--port", "0"]
    host = Process([sys.executable, "-c", CLOSING_THE_WINDOW, *words], tmp_path, {})
    try:
        guest = pan_lan.start("watch", host.event("ready")["address"], "--plain")
        guest.line("At the table")
        host.type("\n")
        guest.line("The host has stopped for now")
    finally:
        host.kill()


@only_windows
def test_the_screen_is_drawn_on_stderr_and_json_keeps_stdout():
    program = (
        "from textual.app import App\n"
        "from textual.drivers.windows_driver import WindowsDriver\n"
        "from pan_lan.runtime.console.terminal import drawing_on_stderr\n"
        "import asyncio\n"
        "async def main():\n"
        "    with drawing_on_stderr():\n"
        "        print(WindowsDriver(App())._file.fileno())\n"
        "asyncio.run(main())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "2\n"
