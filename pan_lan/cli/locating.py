"""Which table a command means."""

import sys
from functools import partial

from pan_lan.cli.output import tell
from pan_lan.net import mqtt
from pan_lan.net.address import Address, is_loopback, parse_address, parse_bind
from pan_lan.net.finding import tables_at
from pan_lan.net.nearby.discovery import Nearby, look_around
from pan_lan.net.tasks import in_background
from pan_lan.problem import Problem
from pan_lan.ui.language import _
from pan_lan.ui.plain.console import read_line


async def locate(typed: str | None, bind: str | None, may_ask: bool) -> Address:
    if typed and typed.strip():
        return parse_address(typed)
    if is_loopback(bind := parse_bind(bind)):
        raise discovery_is_off()
    tables = await look_around(bind)
    if not tables:
        raise none_nearby()
    if len(tables) == 1:
        return tables[0].address
    for number, table in enumerate(tables, 1):
        tell(f"{number:>2}. {describe(table)}")
    if may_ask and sys.stdin.isatty():
        return (await _ask(tables)).address
    raise Problem("There are several tables nearby. Give the address of one.")


async def tables_on(broker: Address) -> list[Nearby]:
    """What a broker carries, in the same shape as what is announced."""
    return [
        Nearby.at(Address(broker.host, broker.port, table.id, broker.tls), table.notice)
        for table in await tables_at(partial(mqtt.dial, broker), broker.table)
    ]


def describe(table: Nearby) -> str:
    facts = [
        _("{players} of {seats} seats").format(players=table.players, seats=table.seats),
        _("playing") if table.playing else _("waiting"),
        *([_("password")] if table.password else []),
        *([_("locked")] if table.locked else []),
    ]
    return f"{table.address}  {table.name} ({', '.join(facts)})"


def none_nearby() -> Problem:
    return Problem(
        "No table answers nearby. Some Wi-Fi networks block multicast: type the address that the "
        "host's screen shows, or run pan-lan doctor."
    )


def discovery_is_off() -> Problem:
    return Problem(
        "Binding to loopback turns discovery off. Give the address that the host's screen shows."
    )


async def _ask(tables: list[Nearby]) -> Nearby:
    numbered = {str(number): table for number, table in enumerate(tables, 1)}
    while True:
        tell(_("Which table? Type a number from 1 to {last}.").format(last=len(tables)))
        if not (answer := await in_background(read_line)):
            raise Problem("There are several tables nearby. Give the address of one.")
        if table := numbered.get(answer.strip()):
            return table
