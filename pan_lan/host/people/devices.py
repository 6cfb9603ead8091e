"""Guests who share a device. Each is an ordinary guest, whose hello has the same `device` token."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from pan_lan.host.state.evening import Evening, Member


def users_of(evening: Evening, device: bytes | None) -> list[Member]:
    return [m for m in evening.members + evening.absent if device and m.device == device]


def groups(players: Iterable[Member]) -> list[list[Member]]:
    """Those of them who share a device with another, device by device, in the order given."""
    by_device = defaultdict[bytes, list[Member]](list)
    for player in players:
        by_device[player.device].append(player)
    return [group for device, group in by_device.items() if device and len(group) > 1]


def without(evening: Evening, leaver: Member) -> Evening:
    """The others stay. Should the device join again under this key, it only watches."""
    return evening.with_member(replace(leaver, device=b"", sits_out=True))
