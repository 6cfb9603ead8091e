"""The loop that drives a host: store, then broadcast."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from pan_lan.host.controller import FAREWELL_SECONDS
from pan_lan.host.deputy.manager import HAND_OVER_WITHIN
from pan_lan.host.host import Host
from pan_lan.host.outbound.outbox import HostOutput
from pan_lan.host.outbound.table_publisher import room_of_tables
from pan_lan.host.state.refused import Refused
from pan_lan.net.link import Dial, Link, Unreachable, back_off
from pan_lan.protocol.limits import HEARTBEAT
from pan_lan.protocol.room import Result
from pan_lan.protocol.topics import EVERY_WHO, Packet, host_claims
from pan_lan.runtime.clock import time_with_sleep
from pan_lan.runtime.problem import Problem
from pan_lan.runtime.tasks import alongside, to_the_end
from pan_lan.session.results_file import ResultsFile, unsaved_results
from pan_lan.store.journal import Journal
from pan_lan.store.records import keep_record, record_path

# Called once for each game, with its record's file or with why that could not be written.
OnResult = Callable[[Result, Path | Problem], None]

_log = logging.getLogger(__name__)


class HostLoop:
    def __init__(
        self, host: Host, dial: Dial, journal: Journal | None, on_result: OnResult | None = None
    ) -> None:
        self.host = host
        self.opened = asyncio.Event()
        self.closed = asyncio.Event()
        self.results = ResultsFile(host.key.evening_id, host.evening.name)
        self.unsaved_results: Problem | None = None
        self._dial = dial
        self._journal = journal
        self._on_result = on_result or (lambda result, record: None)
        self.on_new_codes: Callable[[], None] = lambda: None
        self.on_outdated_deputy: Callable[[str], None] = lambda name: None
        self._outdated_deputy = ""
        self._code_changes = host.evening.code_changes
        self._name = host.evening.name
        self._has_another_host = asyncio.Event()
        self._known_results = {result.game for result in host.evening.results}
        self._link: Link | None = None

    async def serve(self) -> None:
        """A broker that was never reached is an error. One that goes away is only a pause."""
        failures = 0
        try:
            # An evening that is resumed after its last game still opens, to give its last result.
            while not (self.opened.is_set() and self.host.controller.is_closed):
                try:
                    async with self._dial(self.host.subscriptions) as self._link:
                        failures = 0
                        self.opened.set()
                        await self._listen(self._link)
                except Unreachable as why:
                    if not self.opened.is_set():
                        raise
                    if not failures:
                        _log.info("Lost the broker: %s", why)
                    self._link, failures = None, failures + 1
                    await back_off(failures)
        finally:
            self.closed.set()

    async def keep_showing_the_podium(self) -> None:
        """For whoever comes after the end: a screen, or a former host that is resumed.

        No request is read, so nothing can change.
        """
        await self.closed.wait()
        failures = 0
        while self.host.evening.phase == "over":
            with suppress(Unreachable):
                async with self._dial([EVERY_WHO, host_claims(self.host.key.evening_id)]) as link:
                    failures = 0
                    while True:
                        if packet := await link.receive(HEARTBEAT):
                            link.send(self.host.receive(packet, time_with_sleep()).packets)
                        link.send(self.host.tick(time_with_sleep()).packets)
            failures += 1
            await back_off(failures)

    async def say_farewell(self) -> None:
        """Hand over, or else adjourn, unless there is no journal to resume the evening from."""
        if self.opened.is_set() and not self.closed.is_set():
            await self._hand_over()
            if self._journal:
                self.host.controller.adjourn()
            else:
                self.host.controller.end()
            self._carry_out(self.host.tick(time_with_sleep()))
            if self.host.controller.is_closed:
                return
            with suppress(TimeoutError):
                async with asyncio.timeout(FAREWELL_SECONDS + 0.5):
                    await self.closed.wait()

    def receive(self, packet: Packet) -> None:
        self._carry_out(self.host.receive(packet, time_with_sleep()))

    async def _hand_over(self) -> None:
        controller = self.host.controller
        with suppress(Refused, TimeoutError):
            controller.hand_over_and_leave()
            self._carry_out(self.host.tick(time_with_sleep()))
            async with asyncio.timeout(HAND_OVER_WITHIN):
                await self._has_another_host.wait()

    async def _listen(self, link: Link) -> None:
        self._carry_out(self.host.tick(time_with_sleep()))
        while not self.host.controller.is_closed:
            if packet := await link.receive(self.host.idle_seconds()):
                self.receive(packet)
            if not packet or self.host.idle_seconds() == 0:
                await link.flush()
                self._carry_out(self.host.tick(time_with_sleep()))

    def _carry_out(self, output: HostOutput) -> None:
        if output.journal and self._journal:
            self._journal.write(output.journal)
        if output.journal and output.journal.code_changes != self._code_changes:
            self._code_changes = output.journal.code_changes
            self.on_new_codes()
        before, self._outdated_deputy = self._outdated_deputy, self.host.controller.deputy.outdated
        if self._outdated_deputy not in ("", before):
            self.on_outdated_deputy(self._outdated_deputy)
        if output.journal and output.journal.has_another_host:
            self._has_another_host.set()
        for result in output.results:
            self._keep(result)
        if self._link:
            self._link.send(output.packets)
        # An evening that leaves no journal is a game against bots, and leaves no results either.
        if self._journal and (evening := output.journal):
            name, self._name = self._name, evening.name
            if output.results or evening.phase == "over" or evening.name != name:
                self._keep_the_standings()

    def _keep_the_standings(self) -> None:
        try:
            self.results.update(room_of_tables(self.host.controller))
        except Problem as problem:
            _log.warning("%s", problem)
            self.unsaved_results = unsaved_results(problem)
        else:
            self.unsaved_results = None

    def _keep(self, result: Result) -> None:
        """After a restart the latest result comes again, in case its record was never written."""
        path = record_path(self.host.key.evening_id, result.game)
        try:
            is_unwritten = result.record and keep_record(result.record, path)
            # A deputy on this same computer writes a record before its game is even scored.
            if is_unwritten or result.game not in self._known_results:
                self._on_result(result, path)
        except Problem as problem:
            _log.warning("%s", problem)
            self._on_result(result, problem)


@asynccontextmanager
async def serving(host_loop: HostLoop) -> AsyncIterator[HostLoop]:
    """Run an evening for as long as the block, and then tell the guests that it has stopped."""
    async with alongside(host_loop.serve()):
        await host_loop.opened.wait()
        try:
            yield host_loop
        finally:
            await to_the_end(host_loop.say_farewell())
