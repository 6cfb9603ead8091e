"""How long an evening that runs by the clock really takes, when nothing goes wrong."""

import tempfile
from collections import deque
from functools import lru_cache
from math import inf
from pathlib import Path
from random import Random
from unittest.mock import patch

from pan_lan.host.controller import EveningController
from pan_lan.host.game.dealer import Dealer
from pan_lan.host.people.lobby import add_bots
from pan_lan.host.state.evening import Evening
from pan_lan.protocol.room import Settings
from pan_lan.protocol.rounds import Arrangement, Schedule
from tests.simulator import habits, world
from tests.simulator.evening import IN_MEMORY
from tests.simulator.party import Party
from tests.simulator.script import NAMES, Part, Script

# What the simulator's people add to their thinking, to notice their turn and to pick what they pay.
_FUMBLING = 0.3, 1.3


def seconds_in_full(seed, people, minutes):
    """In the whole simulator. No screen is checked, so none is kept."""
    cast = tuple(Part(name, "player", "screen", "en") for name in NAMES[:people])
    calm = ("tournament", 0, 6, 0, "normal", (), 45, "", "headless", "none", None, cast, ())
    with tempfile.TemporaryDirectory(dir=IN_MEMORY) as folder:
        party = Party(Script(seed, *calm, minutes=minutes), Path(folder))
        for person in party.people:
            person.device.sights = person.acts = deque(maxlen=0)
        with world.on_this(party.network):
            world.run_in_virtual_time(party.take_place())
    return party.referee.over_at - min(game.begun_at for game in party.referee.games.values())


def seconds_on_the_host_alone(seed, people, minutes):
    """With no network and no screens. Its bots move at random, and as slowly as those people."""
    dice = Random(seed)
    evening = Evening(
        dice.randbytes(32),
        "Kitchen",
        Settings(),
        arrangement=Arrangement("tournament", 1),
        schedule=Schedule(minutes),
        players_wanted=people,
    )

    @lru_cache(maxsize=1024)
    def time_for(*_move):
        return dice.uniform(*habits.thinking(dice)) + dice.uniform(*_FUMBLING)

    def thinking(dealer, _evening, seat):
        return time_for(dealer.announced.number, dealer.announced.game.board.decision, seat)

    host = EveningController(add_bots(evening, people, "random"), inf, dice.randbytes)
    with patch.object(Dealer, "_thinking", thinking):
        while host.evening.phase == "open":
            host.pass_time(max(0, host.next_due() - host.clock.now) + 1e-6, has_slept=False)
            host.tick()
    return host.clock.now
