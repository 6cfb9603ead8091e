"""Real `pan-lan` commands, many at once on one event loop.

A command blocks in `run` until its coroutine ends. Here each has a greenlet of its own, in which
`run` hands the coroutine to the shared loop and waits. All that it starts inherits `running`.
"""

import asyncio
import json
import shutil
import traceback
from contextvars import ContextVar, copy_context
from random import Random

from greenlet import getcurrent, greenlet

from pan_lan.cli.output import complain
from pan_lan.cli.parser import parser
from pan_lan.presentation.language import Voice
from pan_lan.runtime.problem import Problem
from tests.simulator.sights import now

running: ContextVar["Process"] = ContextVar("running")


class Computer:
    """Each has a loopback address of its own, so that no command looks for tables nearby."""

    def __init__(self, network, ip, folder):
        self.network, self.ip, self.folder = network, ip, folder
        self.processes, self.lost_a_packet_at = [], []

    def start(self, *words, language="en", terminal=None):
        process = Process(self, [*map(str, words), "--bind", self.ip], language, terminal)
        self.processes.append(process)
        return process

    @property
    def is_busy(self):
        return any(process.is_alive for process in self.processes)


class Process:
    def __init__(self, computer, words, language, terminal):
        self.computer, self.words, self.terminal = computer, words, terminal
        self.folder = computer.folder
        self.entropy = Random(f"{computer.network.seed} {computer.ip} {len(computer.processes)}")
        self.was_killed, self.began_at = False, now()
        self.events = []
        """Its lines of `--json`."""
        self.problem = self.crash = self.ended_at = None
        self._language, self._unfinished_line, self._work = language, "", None
        context = copy_context()
        context.run(running.set, self)
        self.ended = asyncio.get_running_loop().create_task(self._drive(), context=context)

    @property
    def is_alive(self):
        return not (self.was_killed or self.ended.done())

    def event(self, name):
        return next((event for event in reversed(self.events) if event["event"] == name), None)

    def interrupt(self):
        """As Ctrl-C does."""
        if self._work:
            self._work.cancel()

    def kill(self):
        """As `kill -9` does. It still unwinds, but on a copy of the disk and with no network."""
        computer = self.computer
        computer.folder = self.folder.with_name(f"{self.folder.name}-after")
        shutil.copytree(self.folder, computer.folder, ignore=shutil.ignore_patterns("*.lock"))
        self.was_killed = True
        self.interrupt()

    def print(self, text):
        *lines, self._unfinished_line = (self._unfinished_line + text.replace("\a", "")).split("\n")
        for line in () if self.was_killed else lines:
            if line.startswith('{"event"'):
                self.events.append(json.loads(line))
            elif self.terminal:
                self.terminal.print(line)

    async def _drive(self):
        command = greenlet(self._command)
        command.gr_context = copy_context()
        wanted = command.switch()
        while not command.dead:
            coroutine, context = wanted
            self._work = asyncio.get_running_loop().create_task(coroutine, context=context)
            await asyncio.wait([self._work])
            wanted = command.switch(self._work)
        self.ended_at = now()
        if self.terminal and not self.was_killed:
            self.terminal.close()

    def _command(self):
        with Voice(self._language).speaking():
            try:
                parser(self.words)(self.words, standalone_mode=False)
            except KeyboardInterrupt:
                pass
            except Problem as problem:
                self.problem = problem
                complain(problem)
            except Exception:
                self.crash = traceback.format_exc()


def run(coroutine):
    """In place of `pan_lan.runtime.event_loop.run`."""
    work = getcurrent().parent.switch(coroutine, copy_context())
    if work.cancelled():
        raise KeyboardInterrupt
    return work.result()


class StandardOutput:
    """Gives what is printed to the process that printed it."""

    encoding = "utf-8"

    def write(self, text):
        running.get().print(text)

    def flush(self):
        pass

    def isatty(self):
        return True
