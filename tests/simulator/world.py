"""What is replaced while an evening is simulated: the clock, chance, sockets and terminals."""

import importlib
import pkgutil
import random
import sys
import time
import warnings
from asyncio import Runner, Task
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout
from functools import cache, lru_cache, partial
from itertools import count

import async_solipsism
import platformdirs
import pytest

import pan_lan
from pan_lan.bots.review import reviewer_of
from pan_lan.net import mqtt
from pan_lan.net.broker.embedded import embedded_broker
from pan_lan.net.interfaces import interfaces
from pan_lan.plain import front_end as plain_mode
from pan_lan.presentation.key_guard import KeyGuard
from pan_lan.presentation.presenters.wall import WallPresenter
from pan_lan.protocol import wire
from pan_lan.runtime import event_loop
from pan_lan.runtime.awake import staying_awake
from pan_lan.runtime.clock import time_of_day, time_with_sleep
from pan_lan.runtime.console.streams import printing_without_waiting
from pan_lan.runtime.console.terminal import is_a_terminal
from pan_lan.tui import front_end as full_screen
from pan_lan.web import guests, launch
from tests.simulator import browsers, processes, sights, terminals
from tests.simulator.sights import now

_PACKAGES = ("cli", "net", "plain", "presentation", "runtime", "session", "store", "web")


def run_in_virtual_time(coroutine):
    """The loop jumps to its next alarm, and refuses to open a socket."""
    with Runner(loop_factory=_Loop) as runner, warnings.catch_warnings():
        warnings.simplefilter("ignore", async_solipsism.ResolutionWarning)
        runner.get_loop().set_task_factory(partial(_NumberedTask, count()))
        return runner.run(coroutine)


class _Loop(async_solipsism.EventLoop):
    def call_at(self, when, callback, *arguments, context=None):
        """A little late, as real alarms are. One that rounding made early would be set for ever."""
        return super().call_at(max(when, self.time()) + 1e-5, callback, *arguments, context=context)


class _NumberedTask(Task):
    """asyncio keeps tasks in sets. Hashed by address, they would end in another order each run."""

    def __init__(self, numbers, loop, coroutine, **options):
        self._number = next(numbers)
        super().__init__(coroutine, loop=loop, **options)

    def __hash__(self):
        return self._number


@contextmanager
def on_this(network):
    """Within the block, every command runs on a computer of this network."""
    everywhere = {
        time.monotonic: now,
        time_with_sleep: now,
        time_of_day: sights.time_of_day,
        event_loop.run: processes.run,
        mqtt.dial: network.dial,
        embedded_broker: network.embedded_broker,
        interfaces: lambda bind="": [],
        launch.web_server: browsers.web_server,
        is_a_terminal: lambda stream: True,
        staying_awake: lambda with_its_display=False: nullcontext(),
        printing_without_waiting: lambda keep_every_line=False: nullcontext(),
        full_screen.show: terminals.show_on_the_full_screen,
        # Each guest would work these out again, to the same result.
        wire.open_signed: _once_for_all(wire.open_signed),
        reviewer_of: cache(reviewer_of),
    }
    by_id = {id(real): simulated for real, simulated in everywhere.items()}
    output = processes.StandardOutput()
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(output), redirect_stderr(output):
        for module in _modules():
            for name, value in list(vars(module).items()):
                if id(value) in by_id:
                    patch.setattr(module, name, by_id[id(value)])
        patch.setattr(KeyGuard, "clock", staticmethod(now))
        patch.setattr(WallPresenter.__init__, "__defaults__", (now,))
        patch.setattr(plain_mode, "Console", terminals.ListingConsole)
        patch.setattr(plain_mode, "in_background", terminals.next_typed_line)
        patch.setattr(guests, "Tab", browsers.NotingTab)
        patch.setattr(random.SystemRandom, "randbytes", _entropy)
        for folder in ("user_data_path", "user_documents_path"):
            patch.setattr(platformdirs, folder, lambda *_: processes.running.get().folder)
        for variable in ("PAN_LAN_HOME", "PAN_LAN_BROKER", "PAN_LAN_LAUNCHER", "TERM"):
            patch.delenv(variable, raising=False)
        # Waits before a retry are drawn from the shared generator.
        random.seed(network.seed)
        yield


def _entropy(_generator, size):
    return processes.running.get().entropy.randbytes(size)


def _once_for_all(open_signed):
    introductions = {}

    @lru_cache(maxsize=256)
    def opened(verify_key, payload, kind):
        return open_signed(introductions[verify_key], payload, kind)

    def open_it(introduction, payload, kind):
        introductions[introduction.verify_key] = introduction
        return opened(introduction.verify_key, payload, kind)

    return open_it


@cache
def _modules():
    """They are all imported first, or one that was imported late would keep the replacements."""
    for package in _PACKAGES:
        path = [f"{folder}/{package}" for folder in pan_lan.__path__]
        for found in pkgutil.walk_packages(path, f"pan_lan.{package}."):
            importlib.import_module(found.name)
    wanted = tuple(f"pan_lan.{package}" for package in (*_PACKAGES, "protocol", "tui.front_end"))
    return [module for name, module in sys.modules.items() if name.startswith(wanted)]
