"""One evening, from the host's command to the last person who goes home."""

import asyncio
import logging
from contextlib import contextmanager
from functools import partial
from math import ceil, inf

from pan_lan.presentation.displays.wall import WallDisplay
from pan_lan.presentation.page import Tabletop
from tests.simulator import commands, habits, mishaps, reading
from tests.simulator.browsers import Browser
from tests.simulator.network import Network
from tests.simulator.people import Person, Sharer, Spell
from tests.simulator.referee import Referee
from tests.simulator.sights import now
from tests.simulator.terminals import FullScreen, PlainMode

# With nothing going wrong, a room gives up after so long with no deal, or with no end to a game.
LONGEST_BREAK, LONGEST_GAME = 150, 600
LONGEST_EVENING = 3 * 3600
GOING_HOME_SECONDS = 75


class Party:
    def __init__(self, script, folder):
        self.script = script
        self._names = {}
        self.referee = Referee(self.who_is, script.final_games)
        self.network = Network(script.seed, script.weather, folder, self.referee.hear)
        owners = (part for part in script.cast if not part.shares_with)
        self.owners = [Person(part, self._device(part), script.seed) for part in owners]
        """Those who have a device of their own."""
        named = {person.name: person for person in self.owners}
        sharers = (part for part in script.cast if part.shares_with)
        self.people = self.owners + [Sharer(p, named[p.shares_with], script.seed) for p in sharers]
        self._names |= {person.name: person for person in self.people}
        self.spells = []
        """Those that kept everyone from playing."""
        self.errors = []
        """What was logged as one, or raised where nobody would hear of it."""
        self.wants_a_pause = False
        self.one_thing_at_a_time = asyncio.Lock()
        """For what befalls the host."""
        self.gave_up_at = self.ended_at = inf
        self._mishaps_under_way, self._calm_since = 0, 0.0
        self._side_work = []

    def who_is(self, name):
        return self._names.get(name, name)

    def another_name_for(self, person):
        name = f"{person.name[:16]} {'XY'[len(person.acts) % 2]}"
        self._names[name] = person
        return name

    def person_at(self, computer):
        return next((person for person in self.people if person.computer is computer), None)

    def present(self, *roles):
        here = (p for p in self.people if not p.is_in("not here yet", "left", "removed", "asleep"))
        return [p for p in here if p.role in roles or not (roles or p.role == "wall")]

    @property
    def removed(self):
        return {person for person in self.people if person.is_in("removed")}

    @property
    def was_split(self):
        """Whether two computers may have hosted at once."""
        return any(takeover.dealt_again for _, takeover in self.referee.takeovers)

    @property
    def has_gathered(self):
        return not any(p.is_in("not here yet") for p in self.people if p.role != "latecomer")

    @property
    def has_played_enough(self):
        return self.script.format != "tournament" and len(self.referee.played) >= self.script.length

    @contextmanager
    def busy(self, spell_for_all=None):
        """While a mishap lasts, nobody gives the evening up or goes to bed."""
        spell = Spell(spell_for_all, now())
        self.spells += [spell] if spell_for_all else []
        self._mishaps_under_way += 1
        yield
        self._mishaps_under_way -= 1
        spell.end = self._calm_since = now()

    async def until(self, condition, seconds=inf):
        give_up_at = now() + seconds
        while not condition() and now() < give_up_at:  # noqa: ASYNC110
            await asyncio.sleep(0.5)

    async def reach(self, when):
        """Waits for one of the script's moments."""
        await self.until(partial(self._has_reached, when))

    async def have(self, person, errand):
        """Waits for them to do it, unless their screen never lets them."""
        person.errands.append(errand)
        await self.until(lambda: errand not in person.errands, seconds=40)
        if errand in person.errands:
            person.errands.remove(errand)

    async def take_place(self):
        asyncio.get_running_loop().set_exception_handler(lambda _, why: self.errors.append(why))
        with _errors_logged_in(self.errors):
            async with asyncio.TaskGroup() as self._tasks:
                work = await self._begin()
                await self.until(self._is_over)
                await asyncio.sleep(GOING_HOME_SECONDS)
                await self.until(
                    lambda: not self._mishaps_under_way and now() > self._calm_since + 50
                )
                self.ended_at = now()
                for task in work + self._side_work:
                    task.cancel()
            processes = [each for computer in self.network.computers for each in computer.processes]
            for process in processes:
                process.interrupt()
            await asyncio.wait([process.ended for process in processes], timeout=60)

    async def arrive(self, person):
        """They ask where the evening is, and are told the truth."""
        await self.until(lambda: self._ready and self.referee.host.is_busy)
        ready = self._ready
        if isinstance(person, Sharer):
            return await self._be_added(person)
        if isinstance(person.device, Browser):
            opening = person.device.open(ready["web"], person.name, self.script.password)
            self._side_work.append(self._tasks.create_task(opening))
            if person.role == "co-host":
                person.errands.append(partial(_type_the_code, person, ready["code"]))
        else:
            self._start(
                person, commands.to_come_in(ready, person) + commands.naming_sharers(person)
            )
        return await self._sit_down(person)

    async def _be_added(self, sharer):
        """They ask again until the screen says that they are in."""
        await self.until(lambda: not sharer.owner.is_in("not here yet"))
        seen = len(sharer.device.sights)

        def is_in():
            return sharer.is_in_the_command or _was_added(sharer, sharer.device.sights[seen:])

        while not is_in():
            await self.have(sharer, partial(_ask_to_be_added, sharer))
            await self.until(is_in, seconds=10)
            # A second try is told that the name is taken, even if the first is about to fail.
            await self.until(lambda: is_in() or all(spell.end < inf for spell in self.spells))
        await self._settle_in(sharer)

    def resume(self, computer):
        person = self.person_at(computer)
        words = commands.to_resume(self.script, person)
        if person:
            self._start(person, words)
            self._side_work.append(self._tasks.create_task(self._play_on_if_asked(person)))
        else:
            computer.start(*words)

    async def _play_on_if_asked(self, person):
        """They resume only an evening that is not over."""
        await self.until(lambda: person.places("Play on here"), seconds=5)
        await person.choose("Play on here")

    async def _begin(self):
        script = self.script
        for person in self.people:
            person.begin("not here yet")
        work = [habits.spend_the_evening(person, self) for person in self.owners]
        if script.host == "headless":
            self.network.add_a_computer().start(*commands.to_host(script))
        else:
            host = self.people[0]
            self._start(host, commands.to_host(script) + commands.naming_sharers(host))
            work.append(self._sit_down(host))
        await self.until(lambda: self._ready, seconds=10)
        if script.deputy == "headless":
            words = commands.to_stand_by(self._ready, "Box")
            self.network.add_a_computer().start(*words, *commands.HEADLESS)
        on_time = (p for p in self.people if p.role not in ("host", "latecomer"))
        work += map(self._arrive_on_time, on_time)
        work += (mishaps.come_and_go(p, self) for p in self.people if p.role in mishaps.UNSTEADY)
        work += (mishaps.strike(self, *each) for each in enumerate(script.mishaps))
        return list(map(self._tasks.create_task, work))

    def _device(self, part):
        if part.device in ("phone", "television"):
            return Browser(part.language, self.network, is_wall=part.role == "wall")
        return {"screen": FullScreen, "plain": PlainMode}[part.device](part.language)

    def _start(self, person, words):
        computer = person.computer or self.network.add_a_computer()
        for user in person.on_the_device:
            user.computer = computer
        device = person.device
        person.computer.start(
            *words, *device.flags, language=device.sight.language, terminal=device
        )

    @property
    def _ready(self):
        """The line that the evening's host printed as it opened."""
        processes = self.referee.host.processes if self.referee.host else []
        return next(filter(None, (each.event("ready") for each in reversed(processes))), None)

    async def _arrive_on_time(self, person):
        await person.wait(*((0, 8) if person is person.owner else (0, 0)))
        await self.arrive(person)

    async def _sit_down(self, person):
        await self.until(
            lambda: person.page and isinstance(person.page.body, Tabletop | WallDisplay)
        )
        await self._settle_in(person)

    async def _settle_in(self, person):
        person.end("not here yet")
        if person.team and isinstance(person.device, Browser) and not self.referee.games:
            await self.have(person, partial(habits.choose_a_team, person))

    def _has_reached(self, when):
        referee, script = self.referee, self.script
        rounds, under_way = referee.room.rounds, referee.under_way
        is_a_break = not under_way and referee.over_at == inf
        if script.format == "tournament":
            done = rounds.round + (rounds.final_game or rounds.is_final)
            in_all = rounds.arrangement.rounds + script.final_games
        else:
            done, in_all = len(referee.played) + len(under_way), script.length
        match when:
            case "a break":
                return is_a_break
            case "the deal of the final":
                return is_a_break and done >= in_all - max(1, script.final_games)
            case "the last move":
                return done >= in_all and any(game.living == 2 for game in under_way)
            case "the podium":
                return referee.over_at < inf
            case "an outage":
                return not self.network.router_is_up
            case share:
                return done >= ceil(share * in_all)

    def _is_over(self):
        referee = self.referee
        times = (at for g in referee.games.values() for at in (g.begun_at, g.scored_at) if at < inf)
        patience = LONGEST_GAME if referee.under_way else LONGEST_BREAK
        has_stalled = now() > max(self._calm_since, 0, *times) + patience
        if (has_stalled and not self._mishaps_under_way) or now() > LONGEST_EVENING:
            self.gave_up_at = now()
        return min(referee.over_at, self.gave_up_at) < inf


async def _type_the_code(person, code):
    return await person.use_the_menu("Type a code") and await person.write(code)


async def _ask_to_be_added(sharer):
    return await sharer.use_the_menu("Add a player here") and await sharer.write(sharer.name)


def _was_added(sharer, sights):
    sentences = (
        "{name} now plays on this device too.",
        "Someone called {name} already plays on this device. Add an initial or a nickname.",
    )
    return any(
        reading.gaps(sentence, text, sight.language) == {"name": sharer.name}
        for sight in sights
        for text in (*sight.lines, *(notice.text for notice in sight.notices))
        for sentence in sentences
    )


@contextmanager
def _errors_logged_in(errors):
    handler, log = logging.Handler(logging.ERROR), logging.getLogger("pan_lan")
    handler.emit = lambda record: errors.append(handler.format(record))
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
