"""The room's Wi-Fi, and the brokers on it, in memory."""

import asyncio
from collections import defaultdict
from contextlib import asynccontextmanager
from random import Random

from pan_lan.net.address import DEFAULT_PORT
from pan_lan.net.link import Link, NoAnswer, NobodyThere, TransientError
from pan_lan.net.mqtt import KEEPALIVE
from pan_lan.net.probe import PROBE_EVERY, PROBE_SECONDS
from tests.simulator.processes import Computer, running

# One crossing of good Wi-Fi. What is sent within one computer takes as long, and is never lost.
CROSSING = 0.004


class Network:
    def __init__(self, seed, weather, folder, listen_in):
        """`listen_in` hears all that a host publishes, with the computer that it came from."""
        self.seed, self.weather, self.listen_in = seed, weather, listen_in
        self.router_is_up = True
        self.computers = []
        self.brokers, self.page_servers = {}, {}
        """Both by address and port."""
        self._folder = folder

    def add_a_computer(self):
        number = len(self.computers) + 1
        self.computers.append(Computer(self, f"127.0.0.{number}", self._folder / str(number)))
        return self.computers[-1]

    @asynccontextmanager
    async def embedded_broker(self, bind, port, in_process):
        """In place of `pan_lan.net.broker.embedded.embedded_broker`."""
        port = port or DEFAULT_PORT
        while (known := self.brokers.get((bind, port))) and known.is_open:
            port += 2
        broker = self.brokers[bind, port] = in_process.outside = Broker(self, in_process)
        try:
            yield port
        finally:
            broker.close()

    @asynccontextmanager
    async def dial(self, address, topics):
        """In place of `pan_lan.net.mqtt.dial`."""
        process, place = running.get(), (address.host, address.port)
        for _ in range(round(PROBE_SECONDS / PROBE_EVERY)):
            if self.reaches(process, address.host):
                break
            await asyncio.sleep(PROBE_EVERY)
        else:
            raise NoAnswer("Nothing answers at {address}.", address=address)
        await asyncio.sleep(4 * CROSSING)
        if not (place in self.brokers and self.brokers[place].is_open):
            raise NobodyThere("No table is at {address}.", address=address)
        connection = Connection(process, self.brokers[place], topics)
        try:
            yield connection.link
        finally:
            connection.hang_up()

    def reaches(self, process, ip):
        return not process.was_killed and (self.router_is_up or process.computer.ip == ip)


class Broker:
    """It stands outside the product's own `InProcessBroker`, where amqtt does."""

    def __init__(self, network, in_process):
        self.network, self.process = network, running.get()
        self.readers = defaultdict(list)
        """By the topic that they subscribed to."""
        self.connections = []
        self._in_process, self._is_closed = in_process, False

    @property
    def is_open(self):
        return not (self._is_closed or self.process.was_killed)

    def post(self, packet):
        if self.is_open:
            self.network.listen_in(self.process.computer, packet)
            self._route(packet)

    async def flush(self):
        await asyncio.sleep(0)

    def publish(self, packet):
        if self.is_open:
            self._in_process.deliver(packet)
            self._route(packet)

    def close(self):
        self._is_closed = True
        for connection in self.connections:
            # A host's last words go out first.
            connection.break_in(1.0)

    def _route(self, packet):
        # Only notices are subscribed to with wildcards.
        wildcard = "pan/+/+/notice" if packet.topic.endswith("/notice") else None
        for connection in (*self.readers[packet.topic], *self.readers[wildcard]):
            connection.carry(connection.link.deliver, packet)


class Connection:
    def __init__(self, process, broker, topics):
        self.link = Link(self._publish, self._subscribe)
        self._process, self._broker, self._network = process, broker, broker.network
        self._loop, self._dice = asyncio.get_running_loop(), Random(process.entropy.random())
        self._is_local = process.computer is broker.process.computer
        self._topics, self._heard_at, self._is_open = (), self._loop.time(), True
        broker.connections.append(self)
        self._subscribe(topics)
        self._ping()

    def carry(self, arrive, packet):
        if not self._is_through:
            return
        weather = None if self._is_local else self._network.weather
        delays = weather.delays(self._dice) if weather else [CROSSING]
        if not delays:
            self._process.computer.lost_a_packet_at.append(self._loop.time())
        for delay in delays:
            self._loop.call_later(delay, arrive, packet)

    def break_in(self, seconds):
        if self._is_through:
            self._loop.call_later(seconds, self._sever)

    def hang_up(self):
        self._is_open = False
        self._subscribe(())
        self._broker.connections.remove(self)

    @property
    def _is_through(self):
        return self._network.reaches(self._process, self._broker.process.computer.ip)

    def _publish(self, packet):
        self.carry(self._broker.publish, packet)

    def _subscribe(self, topics):
        if topics != self._topics:
            for topic in self._topics:
                self._broker.readers[topic].remove(self)
            for topic in topics:
                self._broker.readers[topic].append(self)
            self._topics = topics

    def _ping(self):
        """The MQTT library gives a link up once a ping has gone unanswered."""
        if self._is_through and self._broker.is_open:
            self._heard_at = self._loop.time()
        if self._loop.time() >= self._heard_at + 2 * KEEPALIVE:
            self._sever()
        elif self._is_open:
            self._loop.call_later(KEEPALIVE, self._ping)

    def _sever(self):
        self.link.sever(TransientError("The link broke."))
