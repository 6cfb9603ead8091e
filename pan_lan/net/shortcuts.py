"""aiomqtt without the tasks that it starts for each message that comes or goes."""

import asyncio
from collections.abc import Callable
from typing import Any

import aiomqtt


def handing_to(take: Callable[[aiomqtt.Message], None]) -> type[asyncio.Queue[aiomqtt.Message]]:
    """A `queue_type` that keeps nothing. `client.messages` then only tells when the link breaks."""

    class Hatch(asyncio.Queue[aiomqtt.Message]):
        def put_nowait(self, item: aiomqtt.Message) -> None:
            take(item)

    return Hatch


class PromptClient(aiomqtt.Client):
    """Writes at once, and waits for its socket only when that is full."""

    # The hook is private. A release that drops it makes this client slower, and nothing worse.
    def _on_socket_register_write(self, client: Any, userdata: Any, sock: Any) -> None:
        # Until it is connected, this is called from another thread.
        if client.is_connected():
            client.loop_write()
        if client.want_write() and client.socket():
            super()._on_socket_register_write(client, userdata, sock)
