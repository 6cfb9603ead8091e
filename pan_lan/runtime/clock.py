"""The time, as each system tells it."""

import sys
import time
from datetime import datetime, timedelta


def time_with_sleep() -> float:
    """Counts a closed lid, as `monotonic` does only on Windows: a host must know that it slept."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    return time.monotonic()


def time_of_day(moment: float) -> datetime:
    """What this computer's clock will show when `time.monotonic` gives that moment."""
    return datetime.now() + timedelta(seconds=moment - time.monotonic())
