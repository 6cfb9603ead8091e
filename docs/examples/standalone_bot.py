"""Plays one game from docs/protocol.md alone, and prints the winner.

    python standalone_bot.py HOST PORT

It needs aiomqtt, msgpack and PyNaCl. It joins the first table that answers, does not reconnect,
and adds to the shuffle without checking it.
"""

import asyncio
import secrets
import socket
import sys
from base64 import b32encode
from contextlib import suppress
from hashlib import sha256

import aiomqtt
import msgpack
from nacl.exceptions import CryptoError
from nacl.public import Box, PrivateKey, PublicKey
from nacl.signing import VerifyKey

REPEAT_EVERY = 0.4


def decide(board, seat, dealt):
    """Lay the cards in order, and pay to skip when the pile allows it."""
    pile = board["piles"][seat]
    if board["stage"] == "trick":
        hand = list(dealt)
        for cards, _winner in board.get("tricks", []):
            hand.remove(cards[seat])
        return {"move": "play", "card": hand[0]}
    if board["stage"] == "dare":
        return {"move": "stop"}
    if board["stage"] == "steal":
        rival = next(s for s in board["order"] if s != seat and board["piles"][s])
        return {"move": "steal", "from": rival, "card": board["piles"][rival][-1]}
    price = len(pile) if board["rules"].get("skip_cost") == "all" else len(board["order"])
    return {"move": "skip", "cards": pile[:price]} if 0 < price <= len(pile) else {"move": "pull"}


class Guest:
    def __init__(self, topic, payload):
        """From a notice, which must be signed by the key that its topic is named after."""
        self.signer = VerifyKey(payload[:32])
        table = b32encode(sha256(payload[:32]).digest()).decode().lower()[:12]
        if topic != f"pan/1/{table}/notice":
            raise CryptoError("this key is not the table's")
        notice = msgpack.unpackb(self.signer.verify(payload[32:]))
        secret = PrivateKey.generate()
        self.key, self.box = bytes(secret.public_key), Box(secret, PublicKey(notice["box_key"]))
        self.letters, self.broadcasts = f"pan/1/{table}/host", f"pan/1/{table}/table"
        self.replies = f"pan/1/{table}/to/{self.key[:8].hex()}"
        self.seq = {self.broadcasts: notice["seq"], self.replies: notice["seq"]}
        self.count, self.contributions = 0, {}
        self.me, self.room, self.game, self.hand = None, {}, {}, {}

    def hear(self, topic, payload):
        unseal = self.signer.verify if topic == self.broadcasts else self.box.decrypt
        news = msgpack.unpackb(unseal(payload))
        if news["seq"] <= self.seq[topic]:
            return
        self.seq[topic] = news["seq"]
        if news.get("reason") in ("password", "locked", "removed", "crowded"):
            sys.exit(f"Turned away: {news['reason']}")
        self.me, self.hand = news.get("person", self.me), news.get("hand") or self.hand
        self.room, self.game = news.get("room") or self.room, news.get("game") or self.game

    def owed(self):
        """The request that the table is waiting for, if any."""
        shuffle, game = self.room.get("shuffle"), self.game
        if shuffle and self.me in shuffle["people"]:
            mine = self.contributions.setdefault(shuffle["game"], secrets.token_bytes(32))
            pledge = sha256(b"pan-lan commit" + mine).digest()
            if pledge in (shuffle.get("pledges") or []):
                return {"type": "contribute", "game": shuffle["game"], "contribution": mine}
            return {"type": "pledge", "game": shuffle["game"], "pledge": pledge}
        if self.me not in game.get("people", []):
            return None
        board, seat = game["board"], game["people"].index(self.me)
        lacks_hand = board["stage"] == "trick" and self.hand.get("game") != game["number"]
        if seat not in board["to_move"] or lacks_hand:
            return None
        move, decision = decide(board, seat, self.hand.get("dealt")), board.get("decision", 0)
        return {"type": "choose", "game": game["number"], "decision": decision, "move": move}

    def letter(self, request):
        self.count += 1
        letter = {"seen": self.seq[self.broadcasts], "count": self.count, "request": request}
        return self.letters, self.key + self.box.encrypt(self.key + msgpack.packb(letter))


async def find_a_table(client):
    await client.subscribe("pan/1/+/notice")
    for _ in range(30):
        await client.publish("pan/1/all/who")
        with suppress(TimeoutError, CryptoError):
            async with asyncio.timeout(REPEAT_EVERY):
                message = await anext(client.messages)
            return Guest(message.topic.value, message.payload)
    sys.exit("No table answers.")


async def repeat(client, guest):
    while True:
        for request in filter(None, [{"type": "hello", "name": "Standalone"}, guest.owed()]):
            await client.publish(*guest.letter(request))
        await asyncio.sleep(REPEAT_EVERY)


async def play(host, port):
    no_delay = [(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)]
    async with aiomqtt.Client(host, port, socket_options=no_delay) as client:
        guest, sent = await find_a_table(client), None
        await client.subscribe([(guest.broadcasts, 0), (guest.replies, 0)])
        repeating = asyncio.create_task(repeat(client, guest))
        async for message in client.messages:
            if message.topic.value in guest.seq:
                with suppress(CryptoError):
                    guest.hear(message.topic.value, message.payload)
            result = guest.room.get("result")
            if result and guest.me in result["people"]:
                print(result["winner"])
                break
            if guest.room.get("over"):
                break
            if (owed := guest.owed()) and owed != sent:
                await client.publish(*guest.letter(sent := owed))
        repeating.cancel()
        await client.publish(*guest.letter({"type": "bye"}))


if __name__ == "__main__":
    # The MQTT client needs a selector loop, which is not the default on Windows.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        try:
            runner.run(play(sys.argv[1], int(sys.argv[2])))
        except aiomqtt.MqttError as why:
            sys.exit(f"No link to the table ({why}). Check the address, and run this again.")
