import gc
import os
import signal
import socket
import sys
from functools import lru_cache

import nacl.bindings
import pytest
from hypothesis import HealthCheck, settings

from pan_lan.runtime.event_loop import MqttEventLoop
from tests.support.brokers import broker  # noqa: F401
from tests.support.processes import Launcher

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=100 if os.environ.get("PAN_LAN_TEST_IN_FULL") else 32,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Every guest in this process checks the same broadcast, and seeded evenings sign the same bytes
# again. Both functions depend on their arguments alone, and a check that fails is never cached.
nacl.bindings.crypto_sign = lru_cache(4096)(nacl.bindings.crypto_sign)
nacl.bindings.crypto_sign_open = lru_cache(4096)(nacl.bindings.crypto_sign_open)


def keep_off_the_network(event, arguments):
    """Only the command line reads PAN_LAN_BIND, so a test that builds a `Plan` could forget to."""
    if event == "socket.bind" and arguments[1][0] in ("", "0.0.0.0", "::"):
        # A client binds its own end so, and listens for nothing.
        is_dialling = sys._getframe(1).f_code is socket.create_connection.__code__
        assert is_dialling, "A test must bind to 127.0.0.1, or run in a network namespace."


sys.addaudithook(keep_off_the_network)
# A screen is drawn in ASCII unless this is UTF-8, which a pipe on Windows is not.
sys.__stderr__.reconfigure(encoding="utf-8")

# `nohup` ignores a hang-up and a script's `&` ignores Ctrl-C, and so would every command that a
# test starts. A handler that does nothing protects this process alone.
for number in signal.Signals:
    if number.name in ("SIGHUP", "SIGINT") and signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)


def pytest_asyncio_loop_factories(config, item):
    """The program's own loop. Windows' usual one cannot watch the MQTT client's socket."""
    return {"loop": MqttEventLoop}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a data folder of its own, speaks English, and stays on loopback."""
    folder = tmp_path / "home"
    monkeypatch.setenv("PAN_LAN_HOME", str(folder))
    monkeypatch.setenv("PAN_LAN_BIND", "127.0.0.1")
    monkeypatch.setenv("LANGUAGE", "en")
    for name in ("NO_COLOR", "PAN_LAN_LAUNCHER", "DBUS_SESSION_BUS_ADDRESS"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def pan_lan(tmp_path):
    """Starts real `pan-lan` processes, and kills those that are left when the test ends."""
    with Launcher(tmp_path) as launcher:
        yield launcher


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    is_for_here = "only Windows" not in str(report.longrepr)
    if report.skipped and is_for_here and os.environ.get("PAN_LAN_SKIP_NOTHING"):
        report.outcome = "failed"
    return report


def pytest_collection_finish():
    """Collecting garbage among all that was imported takes a tenth of the suite's time."""
    gc.freeze()
    gc.set_threshold(50_000)
