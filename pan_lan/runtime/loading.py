"""The one place where code is imported late, so that a command pays only for what it uses."""

import gc
import sys
from pkgutil import resolve_name
from typing import Any


def load(name: str) -> Any:
    """`name` is `module:attribute`, under `pan_lan`."""
    full_name = f"pan_lan.{name}"
    if full_name.partition(":")[0] in sys.modules:
        return resolve_name(full_name)
    # Importing makes many objects and no garbage, and collecting among them is a tenth of its time.
    gc.disable()
    try:
        return resolve_name(full_name)
    finally:
        gc.freeze()
        gc.enable()
