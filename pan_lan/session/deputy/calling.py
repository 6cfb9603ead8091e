"""A deputy's web server contacts that deputy on behalf of a phone that has lost its host."""

from contextlib import suppress
from time import monotonic
from typing import Final

from pan_lan.net import mqtt
from pan_lan.net.address import Address
from pan_lan.net.link import Unreachable
from pan_lan.protocol import topics, wire
from pan_lan.protocol.keys import GuestKey, device_token
from pan_lan.protocol.requests import Hello, RequestEnvelope
from pan_lan.protocol.topics import Packet
from pan_lan.store.identity import Identity

ANSWER_WITHIN: Final = 1.0


async def call_on_the_deputy(address: Address, identity: Identity) -> bool:
    """Tells whether it hosts. If it only stands by, this guest now counts as having reached it."""
    with suppress(Unreachable, wire.Garbled):
        async with mqtt.dial(address, [topics.notices(address.evening_id)]) as link:
            link.send([Packet(topics.WHO, b"")])
            packet = await link.receive(ANSWER_WITHIN)
            # One that still hears its host gives no notice at all.
            notice = wire.open_notice(packet).notice if packet else None
            if notice and notice.spare:
                key = GuestKey(identity.secret)
                device = device_token(address.evening_id, identity.secret)
                hello = Hello(identity.name, device=device)
                # Nothing is kept between calls, so it is the clock that makes the count rise.
                envelope = RequestEnvelope(notice.seq, int(1000 * monotonic()), hello)
                box = key.box_with(notice.box_key)
                link.send([wire.seal_envelope(address.evening_id, key.public, box, envelope)])
            return bool(notice and not notice.spare)
    return False
