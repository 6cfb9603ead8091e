"""A Mac that denies Local Network access, played by sockets that fail as its own do."""

import asyncio
import errno
import socket
from unittest.mock import MagicMock

import pytest

from pan_lan.cli.checkup import check_up
from pan_lan.net import local_network
from pan_lan.net.address import Address
from pan_lan.net.discovery import multicast
from tests.support.processes import free_port

NO_ROUTE = OSError(errno.EHOSTUNREACH, "No route to host")


@pytest.mark.parametrize(("family", "blamed"), [("mac", "Local Network"), ("other", "same Wi-Fi")])
async def test_the_doctor_names_the_permission_on_a_mac_alone(monkeypatch, family, blamed):
    table, connect = Address("127.0.0.1", free_port()), asyncio.open_connection

    async def refuse_the_table(host=None, port=None, **options):
        if port == table.port:
            raise NO_ROUTE
        return await connect(host, port, **options)

    monkeypatch.setattr(local_network, "FAMILY", family)
    monkeypatch.setattr(asyncio, "open_connection", refuse_the_table)
    *_, (verdict, words) = [finding async for finding in check_up("127.0.0.1", table)]
    assert verdict == "bad" and blamed in words


def test_multicast_that_is_refused_is_not_put_down_to_the_firewall(monkeypatch):
    refusing = MagicMock()
    refusing().__enter__().sendto.side_effect = NO_ROUTE
    monkeypatch.setattr(socket, "socket", refusing)
    monkeypatch.setattr(local_network, "FAMILY", "other")
    assert not multicast.multicast_echoes("127.0.0.1")
    monkeypatch.setattr(local_network, "FAMILY", "mac")
    with pytest.raises(local_network.LocalNetworkDenied):
        multicast.multicast_echoes("127.0.0.1")
