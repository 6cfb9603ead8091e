"""A real host and real clients, joined by a fake link under a fake clock.

party = Party("Ana", "Sam", pace="normal")  # The first to be named owns the table.
ana, sam = party.guests
party.deal()
party.play_until(lambda: ana.scene.game.board.stage == "turn")
"""

import heapq
from hashlib import sha256
from itertools import count
from math import inf
from random import Random

from msgspec.structs import replace

from pan_lan.bots.simple import safe_move
from pan_lan.client.client import Client
from pan_lan.client.playback import SceneMaker
from pan_lan.host.host import Host
from pan_lan.host.journal.parts import changed_parts, evening_from
from pan_lan.host.people.lobby import add_bots
from pan_lan.host.state.evening import Evening
from pan_lan.host.state.table import Playing, Shuffling
from pan_lan.protocol.codes import code_token
from pan_lan.protocol.features import OF_A_PERSON
from pan_lan.protocol.keys import GuestKey, HostKey, password_token
from pan_lan.protocol.requests import Hello, Mute, Start
from pan_lan.protocol.room import Settings
from pan_lan.protocol.rounds import Arrangement, Schedule

# Time always moves on by this much, so that rounding cannot leave an alarm just out of reach.
INSTANT = 1e-6
MOST_STEPS = 500_000


def secret_of(*words):
    return sha256(repr(words).encode(errors="replace")).digest()


class Guest:
    """One laptop. While it is not `connected`, packets vanish both ways with no reset."""

    def __init__(self, party, secret, hello):
        self.party, self.key, self.hello = party, GuestKey(secret), hello
        self.connected = True
        self._entropy = Random(secret).randbytes
        self.strategy = None
        """A function from a view to a move, to answer every question at once, benched or not."""
        self.heard = []
        self.scenes = []
        """Each scene that differed from the one before, with the time that it was first shown."""
        self.restart()

    def restart(self, **typed):
        """Begin with nothing but the key, as a new process does, and any other `name` typed."""
        self.hello = replace(self.hello, **typed)
        table = self.party.host.introduction()
        self.client = Client(self.key, table, self.hello, self.party.now, self._entropy)
        self.scene_maker = SceneMaker(self.client)
        self.scene, self.running, self.wake_at = None, True, self.party.now

    @property
    def id(self):
        return self.client.me

    @property
    def question(self):
        """The view to answer, if this guest's screen asks for a move."""
        game = self.scene.game if self.scene else None
        return game.view if game and game.asked else None

    @property
    def refused(self):
        return self.client.refusal and self.client.refusal.reason

    def choose(self, move=None, answering=None):
        """Make this move, or else a safe one, and let the table answer."""
        view = answering or self.question
        self.step(self.client.choose(move or safe_move(view), view, self.party.now))
        self.party.wait(0)

    def send(self, request):
        self.step(self.client.ask(request, self.party.now))
        self.party.wait(0)

    def watch(self, table):
        self.step(self.client.watch(table, self.party.now))
        self.party.wait(0)

    def want_to_play(self, plays):
        self.step(self.client.want_to_play(plays))
        self.party.wait(0)

    def rename(self, name):
        self.step(self.client.rename(name))
        self.party.wait(0)

    def give_code(self, typed):
        self.step(self.client.give_code(typed))
        self.party.wait(0)

    def come_back(self):
        self.step(self.client.come_back(self.party.now))
        self.party.wait(0)

    def mute(self, person, on):
        self.send(Mute(person, on))

    def leave(self):
        self.step(self.client.leave())
        self.running = False
        self.party.wait(0)

    def receive(self, packet):
        self.heard.append(packet)
        self.step(self.client.receive(packet, self.party.now))

    def tick(self):
        self.step(self.client.tick(self.party.now))

    def step(self, packets):
        now = self.party.now
        if self.strategy and self.client.own_seat.is_benched:
            packets = [*packets, *self.client.come_back(now)]
        for packet in packets:
            self.party.publish(packet, self)
        if (scene := self.scene_maker.scene(now)) != self.scene:
            self.scene = scene
            self.scenes.append((now, scene))
        self.wake_at = min(self.client.wake_at(now), self.scene_maker.playback.wake_at)
        if self.strategy and (view := self.question):
            self.step(self.client.choose(self.strategy(view), view, now))


class Party:
    """The same arguments give the same evening. Those left over are the table's `Settings`."""

    def __init__(
        self,
        *names,
        seed=0,
        bots=0,
        level=None,
        password=None,
        games=None,
        unasked=0,
        arrangement=None,
        schedule=None,
        teams=0,
        players=None,
        headless=False,
        called="Kitchen",
        **settings,
    ):
        self.now, self.seed, self.guests = 0.0, seed, []
        self.traffic = []
        """Every packet that was published, as anyone on the Wi-Fi could capture it."""
        self.results = []
        self.delays = lambda packet, sender, receiver: [0]
        """When each copy of a packet arrives. The host is None, and no delay is a loss."""
        self._dice, self._unasked = Random(seed), inf if headless else unasked
        self._on_the_way, self._order, self._arrivals = [], count(), count()
        secret = secret_of(seed)
        evening = Evening(
            secret,
            called,
            Settings(**{"pace": "instant", **settings}),
            owner=GuestKey(secret_of(seed, "nobody" if headless else 0)).public,
            password=password and password_token(HostKey(secret).evening_id, password),
            games_planned=games,
            arrangement=arrangement or Arrangement(),
            players_wanted=players,
            schedule=schedule or Schedule(),
            teams_wanted=teams,
        )
        evening = add_bots(evening, bots, level)
        self.journal, self._parts = evening, changed_parts(None, evening)
        self._open(evening)
        for name in names:
            self.join(name, password=password)

    @property
    def evening(self):
        return self.host.evening

    @property
    def runner(self):
        """Table 1's. So are `game`, `record`, `shuffling` and `playing`."""
        return self.host.controller.runners[0]

    @property
    def game(self):
        """The host's game, secrets included."""
        return self.runner.dealer.announced.game

    @property
    def record(self):
        return self.runner.dealer.announced.record

    @property
    def shuffling(self):
        phase = self.evening.tables[0].phase
        return phase if isinstance(phase, Shuffling) else None

    @property
    def playing(self):
        phase = self.evening.tables[0].phase
        return phase if isinstance(phase, Playing) else None

    def join(
        self,
        name,
        plays=True,
        password=None,
        wait=True,
        features=OF_A_PERSON,
        laptop=None,
        wall=False,
        code=None,
        team="",
        device=None,
    ):
        """With no `features`, the guest speaks as the first release does."""
        token = password and password_token(self.host.key.evening_id, password)
        hello = Hello(
            name, plays and not wall, token, features, laptop and secret_of(laptop), wall=wall
        )
        hello = replace(hello, team=team, code=code and code_token(self.host.key.evening_id, code))
        hello = replace(hello, device=device and secret_of(device))
        guest = Guest(self, secret_of(self.seed, next(self._arrivals)), hello)
        self.guests.append(guest)
        if wait:
            self.wait(0)
        return guest

    def deal(self):
        """The owner deals, and the shuffle is completed."""
        number = self.evening.games_played + 1
        self.guests[0].send(Start())
        self.until(
            lambda: (
                not self._is_shuffling
                and (self.evening.seated or self.evening.games_played >= number)
            )
        )

    def play_until(self, done, strategy=safe_move):
        """Guests answer one question at a time, so that `done` is asked between any two moves."""

        def asked():
            return next((g for g in self.guests if g.running and g.connected and g.question), None)

        for _ in range(MOST_STEPS):
            self.until(lambda: done() or asked())
            if done():
                return
            asked().choose(strategy(asked().question))
        raise AssertionError("the play does not end")

    def finish(self, strategy=safe_move):
        """Play the game under way until its last beat has been shown."""
        self.play_until(lambda: self.game.board.stage == "over", strategy)
        self._let_the_screens_catch_up()
        return self.results[-1]

    def finish_round(self, strategy=safe_move):
        """Play until every table has its result, and every screen has shown it."""
        self.play_until(lambda: not self.evening.seated, strategy)
        self._let_the_screens_catch_up()

    def _let_the_screens_catch_up(self):
        self.until(
            lambda: all(g.scene_maker.playback.wake_at == inf for g in self.guests if g.running)
        )

    def crash(self):
        self.host_is_up = False

    def wake(self):
        """The host was only asleep, and remembers everything."""
        self.host_is_up = True

    def adjourn(self):
        """The host says so, and stays until its guests have heard."""
        self.host.controller.adjourn()
        self._call_host(self.host.tick(self.now))
        self.wait(0)

    def resume(self):
        self._open(self.read_journal().resumed())

    def read_journal(self):
        """The evening, from nothing but the bytes that a journal would hold."""
        return evening_from(self._parts)

    def publish(self, packet, sender=None):
        self.traffic.append(packet)
        if sender and not sender.connected:
            return
        receivers = [g for g in self.guests if packet.topic in g.client.subscriptions]
        is_for_guests = "/to/" in packet.topic or "/table/" in packet.topic
        for receiver in receivers or ([] if is_for_guests else [None]):
            for delay in self.delays(packet, sender, receiver):
                arrival = (self.now + delay, next(self._order), receiver, packet)
                heapq.heappush(self._on_the_way, arrival)

    def wait(self, seconds):
        self._run(lambda: False, self.now + seconds)

    def until(self, done, seconds=600):
        assert self._run(done, self.now + seconds), f"still waiting after {seconds} s"

    def carry_out(self, output):
        if output.journal:
            self._parts |= changed_parts(self.journal, output.journal)
            self.journal = output.journal
        known = {result.game for result in self.results} if output.results else ()
        self.results += [result for result in output.results if result.game not in known]
        for packet in output.packets:
            self.publish(packet)

    def _open(self, evening):
        self.host = Host(evening, self._unasked, self._dice.randbytes)
        self.host_is_up = True
        self._host_due = self.now

    def _run(self, done, end):
        """`done` is asked only when nothing is left to happen at this instant."""
        for _ in range(MOST_STEPS):
            if self._do_next():
                continue
            if done():
                return True
            if self.now >= end:
                return False
            dues = [guest.wake_at for guest in self.guests if guest.running]
            dues += [self._host_due] if self._host_listens else []
            dues += [self._on_the_way[0][0]] if self._on_the_way else []
            self.now = min([end, *(due + INSTANT for due in dues)])
        raise AssertionError("the host or a client spins")

    def _do_next(self):
        if self._host_listens and self._host_due <= self.now:
            self._call_host(self.host.tick(self.now))
        elif self._on_the_way and self._on_the_way[0][0] <= self.now:
            *_, receiver, packet = heapq.heappop(self._on_the_way)
            self._deliver(packet, receiver)
        elif due := next((g for g in self.guests if g.running and g.wake_at <= self.now), None):
            due.tick()
        else:
            return False
        return True

    def _deliver(self, packet, receiver):
        if receiver is None:
            if self._host_listens and packet.topic.endswith(("/host", "/who")):
                self._call_host(self.host.receive(packet, self.now))
        elif receiver.running and receiver.connected:
            receiver.receive(packet)

    def _call_host(self, output):
        self.carry_out(output)
        idle = self.host.idle_seconds()
        self._host_due = self.now + (idle and idle + INSTANT)

    @property
    def _is_shuffling(self):
        return any(isinstance(table.phase, Shuffling) for table in self.evening.tables)

    @property
    def _host_listens(self):
        return self.host_is_up and not self.host.controller.is_closed
