"""The log file to attach to a bug report. No card, key or password is ever logged."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from pan_lan.store.folders import data_folder


def log_path() -> Path:
    return data_folder("pan-lan.log")


def start_log() -> None:
    """Send every library's logging to the file, since on the terminal it would spoil the screen."""
    handler: logging.Handler = logging.NullHandler()
    with suppress(OSError):
        log_path().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        handler = RotatingFileHandler(log_path(), "a", 500_000, 1, encoding="utf-8", delay=True)
    line = "%(asctime)s %(process)d %(levelname)s %(name)s: %(message)s"
    logging.basicConfig(format=line, handlers=[handler], force=True)
    logging.raiseExceptions = False
    logging.getLogger("pan_lan").setLevel(logging.INFO)
    # It warns of each stranger's malformed packet, which would let anyone churn the disk.
    logging.getLogger("amqtt").setLevel(logging.CRITICAL)
