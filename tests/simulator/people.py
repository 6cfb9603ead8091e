"""A person at the evening. They know the page in front of them, and act by its options alone."""

import asyncio
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf
from random import Random
from typing import NamedTuple

from pan_lan.presentation.page import Box, TextBox
from tests.simulator import reading
from tests.simulator.sights import Sight, now
from tests.simulator.terminals import Terminal

# How long anyone waits to see what a pick has done.
ANSWER_WITHIN = 8.0
MENU_GROUPS = ("People", "The evening", "You")
_BEFALL_A_DEVICE = ("asleep", "walked off")
_TAKE_IT_AWAY = ("leaving", "left")


@dataclass
class Spell:
    """A time during which something kept one person, or everyone, from playing."""

    kind: str
    start: float
    end: float = inf


class Act(NamedTuple):
    at: float
    title: str
    """Of the option or the shortcut."""
    before: Sight

    @property
    def answered_by(self):
        return self.at + ANSWER_WITHIN


class Person:
    def __init__(self, part, device, seed):
        self.name, self.role, self.device = part.name, part.role, device
        self.team = part.team
        """The one that they mean to play for."""
        self.dice = Random(f"{seed} {part.name}")
        self.computer = None
        self.has_gone_home = False
        self.spells, self.acts = [], []
        self.errands = []
        """What they mean to do when they have a moment. Each is tried until it returns true."""
        self.owner, self.sharers = self, []
        """Whose device they play on, and who else plays on theirs."""

    def __repr__(self):
        return self.name

    @property
    def on_the_device(self):
        return [self.owner, *self.owner.sharers]

    @property
    def sight(self):
        return self.device.sight

    @property
    def page(self):
        return self.sight.front

    @property
    def owes_a_move(self):
        return any(page.asked.decision for page in self.sight.pages)

    def begin(self, kind, at=None):
        spell = Spell(kind, at or now())
        is_for_all = kind in _BEFALL_A_DEVICE or (self is self.owner and kind in _TAKE_IT_AWAY)
        for person in self.on_the_device if is_for_all else [self]:
            person.spells.append(spell)
        return spell

    def end(self, kind):
        for spell in self.spells:
            spell.end = min(spell.end, now()) if spell.kind == kind else spell.end

    @contextmanager
    def during(self, kind):
        spell = self.begin(kind)
        yield
        spell.end = now()

    def is_in(self, *kinds):
        return any(spell.kind in kinds and spell.end == inf for spell in self.spells)

    async def wait(self, shortest, longest):
        await asyncio.sleep(self.dice.uniform(shortest, longest))

    def is_headed(self, *sentences):
        return bool(self.page) and self._is_one_of(self.page.heading.title, sentences)

    def is_asked(self, *sentences):
        return bool(self.page) and self._is_one_of(self.page.asked.prompt, sentences)

    def places(self, *sentences):
        """Of the options that can be picked: those with one of these titles, or else all."""
        buttons = enumerate(self.page.asked.buttons if self.page else ())
        return [
            place
            for place, button in buttons
            if button.available and (not sentences or self._is_one_of(button.title, sentences))
        ]

    async def pick(self, place):
        self.acts.append(Act(now(), self.page.asked.buttons[place].title, self.sight))
        self.device.pick(place)
        await self.wait(0.4, 1)

    async def pick_any(self, but="Back"):
        """Tells whether there was one, other than a way out."""
        ways_out = self.places("Back", "Close", "Cancel", "Stay", but)
        places = [place for place in self.places() if place not in ways_out]
        if places:
            await self.pick(self.dice.choice(places))
        return bool(places)

    async def choose(self, *path):
        """One option after another, each a sentence or a person. Tells whether all were there."""
        for step in path:
            if not (places := self.places(step)):
                return False
            await self.pick(places[0])
            if self.is_asked("{choice}: who?") and not await self.choose(self):
                return False
        return True

    async def press(self, *sentences):
        """Uses the shortcut that has one of these titles, and tells whether there was one."""
        for button in self.page.shortcuts if self.page else ():
            if self._is_one_of(button.title, sentences):
                self.acts.append(Act(now(), button.title, self.sight))
                self.device.press(button.key)
                await self.wait(0.4, 1)
                return True
        return False

    async def use_the_menu(self, *path):
        return await self.look_in_the_menu(path[0]) and await self.choose(*path)

    async def look_in_the_menu(self, *sentences):
        """Opens it, and then each of its groups until one of these entries is in sight."""
        if not await self.press("Menu"):
            return False
        for group in self.dice.sample(MENU_GROUPS, len(MENU_GROUPS)):
            is_opened = not self.places(*sentences) and await self.choose(group)
            if is_opened and not self.places(*sentences):
                await self.choose("Back")
        return bool(self.places(*sentences))

    async def find(self, person):
        """In a list of people. A long one is searched first."""
        if self.page and self.page.asked.search:
            self.device.search(person.name[:3])
            await self.wait(0.6, 1)
        return await self.choose(person)

    async def write(self, text):
        await self.wait(1, 3)
        if is_asked := bool(self.page) and isinstance(self.page.body, TextBox):
            self.device.write(text)
            await self.wait(0.4, 1)
        return is_asked

    async def go_back(self):
        """One step out of whatever is open. Tells whether anything was."""
        page = self.page
        if page and isinstance(page.body, TextBox) and not self.device.draws_pages:
            return await self.write("")
        if page and (page.asked.is_nested or isinstance(page.body, Box)):
            way = next(filter(self.places, ("Back", "Close", "Cancel", "Stay")), None)
            return bool(way) and await self.choose(way)
        return self.is_headed("Review", "Replay", "Learn to play") and await self.press(
            "Close", "Leave"
        )

    def _is_one_of(self, title, steps):
        return any(
            title.startswith(step.name[:16])
            if isinstance(step, Person)
            else reading.is_(step, title, self.sight.language)
            for step in steps
        )


class Sharer(Person):
    """Someone with no device of their own. Its owner's habits work it for everyone."""

    def __init__(self, part, owner, seed):
        super().__init__(part, owner.device, seed)
        self.owner, self.acts, self.errands = owner, owner.acts, owner.errands
        owner.sharers.append(self)

    @property
    def is_in_the_command(self):
        """Whether `--with` names them. Anyone else is added from the menu."""
        return self.role != "latecomer" and isinstance(self.device, Terminal)
