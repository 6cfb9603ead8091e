"""One open socket: frames go down it, and what is picked comes up."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Final

from aiohttp import WSMsgType
from aiohttp.web import WebSocketResponse
from msgspec import MsgspecError, json

from pan_lan.presentation.words.browser import ending
from pan_lan.protocol.limits import MESSAGES_A_SECOND
from pan_lan.runtime.tasks import alongside
from pan_lan.store.results import Results
from pan_lan.web.drawing import draw
from pan_lan.web.guest import Departure, Guest
from pan_lan.web.keepsake import keepsakes
from pan_lan.web.messages import Frame, Gesture, NextPage, Pong
from pan_lan.web.screen import Screen

# A page's script cannot see its socket's pings, so it is sent frames by which to tell that the link
# is alive.
PULSE_SECONDS: Final = 2.0
PARTING_SECONDS: Final = 2.0


class Tab:
    """It draws only once its last frame has left, so a stalled browser holds up nothing else."""

    def __init__(
        self, socket: WebSocketResponse, guest: Guest, on_life: Callable[[], None]
    ) -> None:
        """`on_life` is called at each sign that the page's script is running."""
        self._on_life = on_life
        self._owes_a_pong = False
        self._socket = socket
        self._guest = guest
        self._screen = Screen(guest.viewer)
        self._ended: asyncio.Future[Departure | NextPage | None] = asyncio.Future()
        self._has_the_results = False
        self._next_page = NextPage()

    async def show(self) -> None:
        async with alongside(self._draw()), alongside(self._listen()), alongside(self._pulse()):
            why = await self._ended
        if why:
            await self._turn_away(why)

    def end(self, why: Departure | NextPage | None) -> None:
        if not self._ended.done():
            self._ended.set_result(why)

    async def close(self, is_over: bool) -> None:
        """The server is stopping. A page that is frozen finds this last frame when it thaws."""
        if is_over and not self._guest.has_seen_the_end:
            await self._turn_away("over")
        else:
            frame = self._frame()
            frame.closed = "for-good" if is_over else "for-now"
            await _send(self._socket, frame)
        self.end(None)

    async def _turn_away(self, why: Departure | NextPage) -> None:
        with self._guest.viewer.voice.speaking():
            await turn_away(self._socket, why, self._guest.results() if why == "over" else None)

    def _frame(self) -> Frame:
        frame, guest = self._screen.frame(), self._guest
        if (next_page := guest.next_page()) != self._next_page:
            frame.next_page = self._next_page = next_page
        if guest.has_seen_the_end and not (self._has_the_results or guest.is_wall):
            self._has_the_results = True
            with guest.viewer.voice.speaking():
                frame.results = keepsakes(guest.results())
        return frame

    async def _draw(self) -> None:
        await self._guest.catch_up()
        async for _change in self._guest.viewer.changes():
            if self._ended.done():
                # The guest is being sent home, which must not wipe the podium off the page.
                return
            if self._guest.parting:
                self.end(self._guest.parting)
            elif (frame := self._frame()) != Frame():
                await _send(self._socket, frame)

    async def _pulse(self) -> None:
        while True:
            await asyncio.sleep(PULSE_SECONDS)
            # One at a time, or a page that thaws would answer hundreds at once.
            frame, self._owes_a_pong = Frame(ping=not self._owes_a_pong), True
            await _send(self._socket, frame)

    async def _listen(self) -> None:
        heard: deque[float] = deque(maxlen=MESSAGES_A_SECOND)
        async for message in self._socket:
            if len(heard) == MESSAGES_A_SECOND and monotonic() - heard[0] < 1:
                return self.end("too-fast")
            heard.append(monotonic())
            self._on_life()
            answer = _read(message.data) if message.type == WSMsgType.TEXT else None
            if isinstance(answer, Pong):
                self._owes_a_pong = False
            elif answer:
                self._screen.obey(answer)
        return self.end(None)


async def turn_away(
    socket: WebSocketResponse, why: Departure | NextPage, results: Results | None = None
) -> None:
    if isinstance(why, NextPage):
        frame = Frame(next_page=why)
    elif why == "cancelled":
        frame = Frame(to_the_door=True)
    else:
        frame = Frame(ending=draw("ending.html", ending=ending(why)), results=keepsakes(results))
    with suppress(TimeoutError):
        async with asyncio.timeout(PARTING_SECONDS):
            await _send(socket, frame)


def _read(message: str) -> Gesture | Pong | None:
    try:
        answer: Gesture | Pong = json.decode(message, type=Gesture | Pong)
    except (MsgspecError, RecursionError):
        return None
    return answer


async def _send(socket: WebSocketResponse, frame: Frame) -> None:
    with suppress(ConnectionError):
        await socket.send_str(json.encode(frame).decode())
