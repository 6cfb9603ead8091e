import os
import subprocess
import sys

import pytest

from tests.support.processes import PATIENCE

OPEN_AND_LEAVE = """
import asyncio
from pan_lan.cli.home import home_page
from pan_lan.presentation.language import Voice
from pan_lan.presentation.viewer import Viewer
from pan_lan.store.profile import Profile
from pan_lan.tui.app import PanLan

async def leave(pilot):
    pilot.app.exit()

async def main():
    home = home_page(viewer := Viewer(Profile(None), Voice()), "127.0.0.1")
    async with viewer.looking_at(home):
        await PanLan(viewer).run_async(auto_pilot=leave)

asyncio.run(main())
"""


@pytest.mark.skipif(os.name != "nt", reason="only Windows uses Textual's own driver")
def test_the_kitty_keyboard_protocol_is_never_asked_for():
    command, env = [sys.executable, "-c", OPEN_AND_LEAVE], os.environ | {"PYTHONUTF8": "1"}
    done = subprocess.run(command, input=b"", capture_output=True, env=env, timeout=PATIENCE)
    sent = done.stdout + done.stderr
    assert b"\x1b[?1049h" in sent and b"\x1b[?1049l" in sent
    assert b"\x1b[>1u" not in sent and b"\x1b[<u" not in sent
