"""Prints each game's winner until the evening is over. It never joins, and takes nobody's place.

    python watcher.py HOST PORT

It needs aiomqtt, msgpack and PyNaCl, and watches the first table that answers.
"""

import asyncio
import sys
from base64 import b32encode
from contextlib import suppress
from hashlib import sha256

import aiomqtt
import msgpack
from nacl.exceptions import BadSignatureError
from nacl.signing import VerifyKey


async def watch(host, port):
    async with aiomqtt.Client(host, port) as broker:
        await broker.subscribe("pan/1/+/notice")
        await broker.publish("pan/1/all/who")
        key = (await anext(broker.messages)).payload[:32]
        table = b32encode(sha256(key).digest()).decode().lower()[:12]
        await broker.subscribe(topic := f"pan/1/{table}/table")
        print("Watching", table, flush=True)
        newest = last_game = 0
        async for message in broker.messages:
            with suppress(BadSignatureError):
                if message.topic.value != topic:
                    continue
                news = msgpack.unpackb(VerifyKey(key).verify(message.payload))
                if news["seq"] <= newest:
                    continue
                newest, room = news["seq"], news.get("room") or {}
                if (result := room.get("result")) and result["game"] != last_game:
                    last_game = result["game"]
                    print(ascii(result["winner"]), "wins", flush=True)
                if room.get("over"):
                    return


# The loop that Windows uses by default cannot run aiomqtt.
with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
    runner.run(watch(sys.argv[1], int(sys.argv[2])))
