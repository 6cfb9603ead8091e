"""Keeping the computer, or its display too, from idling to sleep."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Final

# No computer idles this soon, and by then the caller has finished starting.
HEAD_START_SECONDS: Final = 2.0

_log = logging.getLogger(__name__)


@contextmanager
def staying_awake(with_its_display: bool = False) -> Iterator[None]:
    """It never waits and never fails. The system drops the request if the process dies."""
    done = threading.Event()
    threading.Thread(target=_stay_awake_until, args=[done, with_its_display], daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _stay_awake_until(done: threading.Event, with_its_display: bool) -> None:
    """wakepy takes 50 ms to import, can wait seconds for D-Bus, and keeps to one thread."""
    if done.wait(HEAD_START_SECONDS):
        return
    try:
        keep = import_module("wakepy").keep
        with (keep.presenting if with_its_display else keep.running)(on_fail="pass") as mode:
            if not mode.active:
                _log.info("No desktop session can keep this computer awake")
            done.wait()
    except Exception as why:
        _log.info("Cannot keep this computer awake: %r", why)
