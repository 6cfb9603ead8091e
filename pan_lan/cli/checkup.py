"""The doctor's checks. They send one multicast question, and contact only the address given."""

import platform
import shutil
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from importlib.metadata import version
from ipaddress import IPv4Address
from tempfile import TemporaryFile
from typing import Literal

from pan_lan.cli.output import is_plain
from pan_lan.net import mqtt
from pan_lan.net.address import DEFAULT_PORT, Address, is_loopback
from pan_lan.net.broker.choice import open_broker
from pan_lan.net.broker.mosquitto import find_mosquitto
from pan_lan.net.discovery.nearby import Nearby, look_around
from pan_lan.net.discovery.on_broker import evenings_on
from pan_lan.net.interfaces import interfaces, reachable_address
from pan_lan.net.link import NoAnswer
from pan_lan.net.local_network import LocalNetworkDenied
from pan_lan.net.ports import PortInUse, listen
from pan_lan.presentation.language import _, explain
from pan_lan.presentation.words.joining import describe
from pan_lan.protocol import topics
from pan_lan.runtime.console.shell import command
from pan_lan.runtime.problem import Problem
from pan_lan.runtime.system import FAMILY
from pan_lan.store.log import log_path
from pan_lan.web.extra import has_web_extra

Finding = tuple[Literal["good", "note", "bad"], str]


async def check_up(bind: str, address: Address | None) -> AsyncIterator[Finding]:
    for finding in (*_versions(), *_terminal(), _data_folder(), *_network(bind), _port(bind)):
        yield finding
    yield await _own_broker()
    for finding in _extras():
        yield finding
    nearby, findings = await _discovery(bind)
    for finding in findings:
        yield finding
    if address:
        for finding in await _evening(address, bind, nearby):
            yield finding
    elif not is_loopback(bind):
        yield "note", _firewall()


def _versions() -> Iterator[Finding]:
    ours = _("pan-lan {version}, protocol {protocol}, on Python {python}, {system}.").format(
        version=version("pan-lan"),
        protocol=topics.VERSION,
        python=platform.python_version(),
        system=f"{platform.system()} {platform.release()}",
    )
    yield "good", ours
    libraries = ("textual", "aiomqtt", "amqtt", "zeroconf")
    yield "good", ", ".join(f"{library} {version(library)}" for library in libraries) + "."


def _terminal() -> Iterator[Finding]:
    if is_plain(False):
        yield "note", _("This is no full terminal, so the game is played as lines of text.")
        return
    columns, rows = shutil.get_terminal_size()
    size = _("The terminal has {columns} columns and {rows} rows.")
    if columns >= 80 and rows >= 24:
        yield "good", size.format(columns=columns, rows=rows)
    else:
        yield "note", size.format(columns=columns, rows=rows) + " " + _("80 by 24 looks best.")
    if "utf" not in sys.stderr.encoding.lower():
        yield "note", _("The terminal does not use UTF-8. Choose ASCII only, or use --plain.")


def _data_folder() -> Finding:
    try:
        TemporaryFile(dir=log_path().parent).close()
    except OSError:
        words = _("Cannot write in {path}. Free some space, or set PAN_LAN_HOME to another folder.")
        return "bad", words.format(path=log_path().parent)
    return "good", _("The log for bug reports is {path}.").format(path=log_path())


def _network(bind: str) -> Iterator[Finding]:
    if is_loopback(bind):
        yield "note", _("Bound to loopback: no other computer can join, and discovery is off.")
        return
    own = interfaces(bind)
    for each in own:
        named = f"{each.name} {each.place}: "
        if each.kind == "vpn":
            yield "note", named + _("a VPN. If laptops cannot see each other, turn it off.")
        elif each.kind == "bridge":
            yield "note", named + _("a bridge for containers, which guests cannot reach.")
        elif each.place.ip.is_link_local:
            yield "note", named + _("no router gave this address. On Wi-Fi, connect again.")
        else:
            yield "good", named + _("a local network.")
    if any(each.is_lan for each in own) or ":" in bind:
        given = _("Guests of a table here are given the address {ip}.")
        yield "good", given.format(ip=reachable_address(bind))
    else:
        yield "bad", _("This computer is on no local network. Join the Wi-Fi, or share a hotspot.")


def _port(bind: str) -> Finding:
    try:
        listen(bind, DEFAULT_PORT, DEFAULT_PORT).close()
    except PortInUse:
        words = _("Port {port} is taken, perhaps by a table. A new table will take another.")
        return "note", words.format(port=DEFAULT_PORT)
    except Problem as problem:
        return "bad", explain(problem)
    return "good", _("Port {port} is free.").format(port=DEFAULT_PORT)


async def _own_broker() -> Finding:
    with suppress(Problem):
        async with (
            open_broker("embedded", "127.0.0.1", 0) as broker,
            mqtt.dial(broker.own_way, [topics.WHO]) as link,
        ):
            link.send([topics.Packet(topics.WHO, b"")])
            if await link.receive(5):
                return "good", _("The built-in broker starts and carries a message.")
    return "bad", _("The built-in broker does not work. Let Python through the firewall.")


def _extras() -> Iterator[Finding]:
    if program := find_mosquitto():
        yield "good", _("Mosquitto is at {path}.").format(path=program)
    else:
        yield "note", _("Mosquitto is not installed. Only --broker mosquitto needs it.")
    if has_web_extra():
        yield "good", _("The web extra is installed, so --web lets phones play.")
    else:
        yield "note", _("The web extra is not installed. Only --web needs it.")


async def _discovery(bind: str) -> tuple[list[Nearby], list[Finding]]:
    if not interfaces(bind):
        return [], []
    try:
        nearby = await look_around(bind)
    except Problem as problem:
        return [], [("bad", explain(problem))]
    silence = _(
        "Multicast works on this computer, but no table answers. If one is open, the network "
        "keeps laptops apart or drops multicast: run {command} with the host's address."
    ).format(command=command("doctor"))
    seen = _("Nearby: {table}")
    findings: list[Finding] = [("good", seen.format(table=describe(table))) for table in nearby]
    return nearby, findings or [("note", silence)]


async def _evening(address: Address, bind: str, nearby: list[Nearby]) -> list[Finding]:
    places = {(table.address.host, table.address.port) for table in nearby}
    announced = (address.host, address.port) in places
    try:
        evenings = await evenings_on(address)
    except LocalNetworkDenied as problem:
        return [("bad", explain(problem))]
    except NoAnswer:
        return [("bad", _why_silent(address, bind, announced))]
    except Problem as problem:
        return [("bad", explain(problem))]
    if not evenings:
        words = _("A broker answers at {address}, but that table is not there. Ask the host.")
        return [("bad", words.format(address=address))]
    answers = _("This table answers, in our version: {table}")
    return [("good", answers.format(table=describe(table))) for table in evenings]


def _why_silent(address: Address, bind: str, announced: bool) -> str:
    if announced:
        words = _(
            "{address} is announced but does not answer, so the host's firewall is in the way. "
            "Have the host allow TCP port {port}."
        )
    elif _is_on_another_network(address.host, bind):
        words = _(
            "{address} does not answer, and is on none of this computer's networks. Join the "
            "same Wi-Fi as the host, and turn off any VPN."
        )
    else:
        words = _(
            "{address} does not answer. Have the host allow TCP port {port} in their firewall. "
            "Guest Wi-Fi often keeps laptops apart: use the main Wi-Fi or a phone's hotspot."
        )
    return words.format(address=address, port=address.port)


def _is_on_another_network(host: str, bind: str) -> bool:
    try:
        return all(IPv4Address(host) not in each.place.network for each in interfaces(bind))
    except ValueError:
        return False


def _firewall() -> str:
    return {
        "windows": _(
            "If guests cannot join you, set this network to Private and allow Python through "
            "Windows Firewall."
        ),
        "mac": _(
            "If guests cannot join you, allow Python in the firewall and your terminal under "
            "Local Network, both in System Settings."
        ),
    }.get(
        FAMILY,
        _("If guests cannot join you, allow TCP 18830 and 18831 and UDP 5353 in the firewall."),
    )
