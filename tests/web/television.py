"""An old television, played by the Chromium 77 that is inside Qt 5.14."""

import asyncio
import json
import os
import subprocess
from contextlib import asynccontextmanager, suppress
from itertools import count

import aiohttp

from tests.support.processes import PATIENCE, free_port
from tests.web.phone import TELEVISION, knowing_the_lan_name, on_the_lan

# A Python that has PyQt5 5.14.2 and PyQtWebEngine 5.14.0, as .ci/run installs it.
PYTHON = os.environ.get("PAN_LAN_OLD_QT")

_BROWSER = f"""
from PyQt5.QtWebEngineWidgets import QWebEngineView
from PyQt5.QtWidgets import QApplication

# Its sandbox does not know the system calls of a recent C library.
app = QApplication(["television", "--no-sandbox", "--disable-gpu"])
view = QWebEngineView()
view.resize({TELEVISION.width}, {TELEVISION.height})
view.setHtml("")
view.show()
app.exec()
"""


class Television:
    """It is driven through the DevTools protocol, since it is too old for Playwright."""

    def __init__(self, socket):
        self._socket, self._ids = socket, count(1)
        self.errors = []

    async def call(self, method, **parameters):
        wanted = next(self._ids)
        await self._socket.send_json({"id": wanted, "method": method, "params": parameters})
        while (message := await self._socket.receive_json(timeout=PATIENCE)).get("id") != wanted:
            if message.get("method") == "Runtime.exceptionThrown":
                self.errors.append(message["params"])
        return message

    async def evaluate(self, expression):
        answer = await self._try(expression)
        assert "error" not in answer and "exceptionDetails" not in answer["result"], answer
        return answer["result"]["result"].get("value")

    async def until(self, condition):
        """A page that is being replaced answers with an error, which is only a no."""
        async with asyncio.timeout(PATIENCE):
            while '"value": true' not in json.dumps(await self._try(f"Boolean({condition})")):  # noqa: ASYNC110
                await asyncio.sleep(0.05)

    async def visit(self, url):
        await self.call("Page.navigate", url=(url := on_the_lan(url)))
        await self.until(f"location.href === '{url}' && document.readyState === 'complete'")

    async def _try(self, expression):
        options = {"awaitPromise": True, "returnByValue": True}
        return await self.call("Runtime.evaluate", expression=expression, **options)


@asynccontextmanager
async def old_television(folder):
    port = free_port()
    env = knowing_the_lan_name(folder) | {
        "QT_QPA_PLATFORM": "offscreen",
        "QT_QUICK_BACKEND": "software",
        "QTWEBENGINE_REMOTE_DEBUGGING": f"127.0.0.1:{port}",
    }
    with subprocess.Popen([PYTHON, "-c", _BROWSER], env=env) as process:  # noqa: ASYNC220
        try:
            async with (
                aiohttp.ClientSession() as session,
                session.ws_connect(await _address_of_its_page(session, port)) as socket,
            ):
                television = Television(socket)
                await television.call("Runtime.enable")
                assert "Chrome/77." in await television.evaluate("navigator.userAgent")
                yield television
        finally:
            process.kill()


async def _address_of_its_page(session, port):
    async with asyncio.timeout(PATIENCE):
        while True:
            with suppress(aiohttp.ClientError, IndexError):
                async with session.get(f"http://127.0.0.1:{port}/json") as pages:
                    return (await pages.json())[0]["webSocketDebuggerUrl"]
            await asyncio.sleep(0.1)
