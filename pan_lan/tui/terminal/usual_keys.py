"""Keeps Textual's driver for Windows from turning on the kitty keyboard protocol.

Under it, some terminals lose an input method's words and dead keys' accents. That driver ignores
Textual's setting TEXTUAL_DISABLE_KITTY_KEY.
"""

import re

from textual.driver import Driver

# These push the protocol's flags, and pop them.
_KITTY_REQUEST = re.compile(r"\x1b\[[<>]\d*u")


def with_the_usual_keys(driver: type[Driver]) -> type[Driver]:
    """The driver is passed in, since it can be imported only on Windows."""

    class UsualKeys(driver):  # type: ignore[valid-type,misc]
        def write(self, data: str) -> None:
            super().write(_KITTY_REQUEST.sub("", data))

    return UsualKeys
