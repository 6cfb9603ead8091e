"""The Textual client, as a process on a terminal of 80 by 24."""

import asyncio
import fcntl
import os
import pty
import struct
import sys
import termios
from contextlib import asynccontextmanager
from time import perf_counter

import psutil

from pan_lan.presentation.key_guard import FIRST_REPEAT
from pan_lan.store.profile import Profile
from scripts.benchmark.guests import guests_at, is_asked, position
from scripts.benchmark.rig import PATIENCE, Row, Times, host, program

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("Play solo")
Empty().run()
"""
IDLE_SECONDS = 10


class Terminal:
    def __init__(self, master):
        self.master, self.pid = master, None
        self.output, self.drawn_at = b"", 0.0
        self._drew = asyncio.Event()

    def read(self):
        self.output += os.read(self.master, 1 << 16)
        self.drawn_at = perf_counter()
        self._drew.set()

    async def shows(self, text, patience=PATIENCE):
        async with asyncio.timeout(patience):
            while text.encode() not in self.output:
                self._drew.clear()
                await self._drew.wait()
        return self.drawn_at


def on_a_terminal(*words, cwd=None):
    return program_on_a_terminal(sys.executable, *words, cwd=cwd)


@asynccontextmanager
async def program_on_a_terminal(*words, cwd=None, env=None):
    master, slave = pty.openpty()
    fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    terminal, loop = Terminal(master), asyncio.get_running_loop()
    loop.add_reader(master, terminal.read)
    env = {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"} | (env or {})
    try:
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), slave)
        async with program(*words, env=env, cwd=cwd, **streams) as process:
            terminal.pid = process.pid
            yield terminal
    finally:
        loop.remove_reader(master)
        os.close(master)
        os.close(slave)


async def time_the_first_frame(*words, cwd=None):
    began = perf_counter()
    async with on_a_terminal(*words, cwd=cwd) as terminal:
        return await terminal.shows("Play solo") - began


async def first_frame():
    ours, empty = Times(), Times()
    for _ in range(9):
        for times, words in ((ours, ("-m", "pan_lan")), (empty, ("-c", EMPTY_APP))):
            times.append(await time_the_first_frame(*words))
    ratio = ours.p50 / empty.p50
    figure, baseline = f"{ours.p50:.0f} ms ({ratio:.2f}×)", f"empty Textual app {empty.p50:.0f} ms"
    return [Row("From launch to the first frame, median", figure, baseline, "≤ 1.5×", ratio <= 1.5)]


async def key_to_screen():
    """Enter on a player's terminal, until the last byte of what that draws on a watcher's."""
    Profile.open().change(reduced_motion=True)
    times = Times()
    async with (
        host("--seats", 2) as table,
        on_a_terminal("-m", "pan_lan", "watch", table.address, "--name", "Sam") as watcher,
        on_a_terminal("-m", "pan_lan", "join", table.address, "--name", "Zoe") as player,
        guests_at(table.address, players=1) as guests,
    ):
        (rival,) = guests.visits
        await guests.until(is_asked)
        await watcher.shows("Zoe")
        await player.shows("Evan")
        for _ in range(100):
            while is_asked(rival):
                await guests.move()
            await asyncio.sleep(FIRST_REPEAT - 0.2)
            if is_asked(rival):
                continue
            (game, step), pressed = position(rival), perf_counter()
            os.write(player.master, b"\r")
            await asyncio.sleep(0.3)
            # Not a press that only opened a choice, nor one that was followed by a new deal.
            if position(rival) == (game, step + 1) and watcher.drawn_at > pressed:
                times.append(watcher.drawn_at - pressed)
            if len(times) == 21:
                break
    Profile.open().change(reduced_motion=False)
    what = "From a key press to drawn on another client, median"
    figure = f"{times.p50:.0f} ms (worst {times.percentile(1):.0f})"
    return [Row(what, figure, "", "< 50 ms", times.p50 < 50)]


async def idle():
    """Both wait for a move, with a turn clock counting down on the screen."""
    async with (
        host("--seats", 6, "--turn-seconds", 600, "--pace", "normal") as table,
        on_a_terminal("-m", "pan_lan", "join", table.address, "--name", "Zoe") as player,
        guests_at(table.address, players=5) as guests,
    ):
        await guests.until(is_asked)
        await player.shows("Evan")
        await asyncio.sleep(2)
        processes = {"host": psutil.Process(table.pid), "client": psutil.Process(player.pid)}
        for process in processes.values():
            process.cpu_percent()
        await asyncio.sleep(IDLE_SECONDS)
        shares = {name: process.cpu_percent() for name, process in processes.items()}
    return [
        Row(f"CPU of a waiting {name}", f"{share:.1f}% of a core", "", "< 2%", share < 2)
        for name, share in shares.items()
    ]
