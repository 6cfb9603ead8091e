"""What a seed decides before an evening begins: how it is hosted, who comes, what goes wrong."""

from math import exp, inf, log
from random import Random
from typing import NamedTuple

from tests.support.weather import Weather

# Some are as awkward as a name can be: markup, accents, width and length.
NAMES = (
    *("Ana", "Sam", "Thaïs", "Eliot", "Enzo", "Zoé", "<b>Bob", "[red]Léa", "美咲", "Yves"),
    *("Marie-Antoinette W", "Omar", "Inès", "Hugo", "O'Neil", "Priya", "Kwame", "Ulla"),
    *(f"Guest {letter}{digit}" for letter in "ABCDEFG" for digit in "1234567"),
)
TEAMS = ("Sales", "<i>R&D", "[b]Légal", "=営業")
STEADY_ROLES = ("host", "co-host", "deputy", "player", "explorer")
"""These are there from the start, and mean to play to the end."""
MOMENTS = {"a break": 25, "the deal of the final": 35, "the last move": 30, "the podium": 10}
"""Half of the mishaps are aimed at these, in these proportions."""


class Part(NamedTuple):
    name: str
    role: str
    device: str
    language: str
    team: str = ""
    """The one that they ask for."""
    shares_with: str = ""
    """The name of the person whose device they play on, if it is not their own."""


class Mishap(NamedTuple):
    kind: str
    when: str | float
    """One of `MOMENTS`, "an outage", or the share of the evening's games that have begun."""
    seconds: float


class Script(NamedTuple):
    seed: int
    format: str
    length: int
    """A tournament's rounds. Otherwise, the games after which the evening is ended."""
    seats: int
    bots: int
    pace: str
    house_rules: tuple[str, ...]
    turn_seconds: int
    password: str
    host: str
    """"headless", "plays" or "watches"."""
    deputy: str
    """"headless", "a guest" or "none"."""
    weather: Weather | None
    cast: tuple[Part, ...]
    mishaps: tuple[Mishap, ...]
    minutes: int = 0
    """With any, a tournament runs by the clock."""
    final_games: int = 1
    teams: int = 0
    """As `--teams`."""

    @property
    def runs_itself(self):
        """Whether a computer with no screen may come to host."""
        return "headless" in (self.host, self.deputy)

    @property
    def has_a_shared_device(self):
        return any(part.shares_with for part in self.cast)

    @property
    def games_planned(self):
        """As `--games`. Without it, a host who has a screen ends the evening by hand."""
        is_planned = self.format != "tournament" and (self.runs_itself or self.seed % 2)
        return self.length if is_planned else inf

    def __str__(self):
        length = f"{self.length} games"
        if self.format == "tournament":
            length = f"{self.minutes} minutes" if self.minutes else f"{self.length} rounds"
            length += f", a final of {self.final_games}"
        return "\n".join(
            [
                f"Seed {self.seed}: {self.format}, {length}, {self.seats} seats, "
                f"{self.bots} bots, {self.pace} pace, {'bad' if self.weather else 'good'} Wi-Fi. "
                f"Host: {self.host}. Deputy: {self.deputy}. Teams: {self.teams}.",
                *(f"  {name}: {', '.join(filter(None, facts))}" for name, *facts in self.cast),
                *(f"  {kind} at {when}, {seconds:.0f} s" for kind, when, seconds in self.mishaps),
            ]
        )


def script_of(seed, people=None):
    dice = Random(f"evening {seed}")
    drawn = _weighted(dice, {(2, 4): 30, (5, 8): 46, (9, 12): 18, (13, 24): 5.6, (64, 64): 0.4})
    people = people or dice.randint(*drawn)
    form = _weighted(dice, {"one-table": 25 * (people < 13), "free-play": 15, "tournament": 60})
    host = _weighted(dice, {"headless": 35, "plays": 50, "watches": 15})
    deputy = _weighted(dice, {"none": 50, "headless": 25, "a guest": 25 * (people > 2)})
    cast = _cast(dice, people, host, deputy)
    steady = sum(part.role in STEADY_ROLES for part in cast) - (host == "watches")
    mishaps = _mishaps(dice, cast, host, deputy)
    steady -= sum(mishap.kind == "a guest is removed" for mishap in mishaps)
    bots = max(2 - steady, dice.choice([0, 0, 0, 1, 2, 3]))
    seats = dice.choice([4 if form == "tournament" else 3, 4, 6, 6])
    if form == "one-table":
        # A table with no screen deals only once it is full.
        bots = min(bots, 2)
        seats = max(2, min(seats, steady + bots))
    tables = -(-(people + bots) // 4)
    rounds = 1 if people > 24 else dice.choice([1, 2, 2, 3] if people < 13 else [1, 2])
    script = Script(
        seed,
        form,
        {"tournament": rounds, "free-play": rounds * tables, "one-table": rounds + 1}[form],
        seats,
        bots,
        _weighted(dice, {"slow": 8, "normal": 52, "fast": 28, "instant": 12}),
        tuple(flag for flag in _HOUSE_RULES if dice.random() < 0.2),
        dice.choice([0, 15, 45, 45]),
        "crème brûlée" if dice.random() < 0.15 else "",
        host,
        deputy,
        Weather(*(dice.uniform(0, 0.04) for _ in range(3)), 0.5) if dice.random() < 0.3 else None,
        cast,
        mishaps,
    )
    script = _with_teams(_with_a_schedule(script, dice), dice)
    return script._replace(cast=_with_shared_devices(dice, script.cast, seats))


def _with_a_schedule(script, dice):
    if script.format != "tournament":
        return script
    script = script._replace(final_games=_weighted(dice, {0: 14, 1: 58, 2: 17, 3: 9, 5: 2}))
    if dice.random() < 0.7:
        return script
    minutes_a_game = {"slow": 5, "normal": 3.5, "fast": 2, "instant": 0.7}[script.pace]
    minutes = max(1, round((min(script.length, 2) + min(script.final_games, 2)) * minutes_a_game))
    orders = ("the host changes the time", "the host holds the countdown")
    mishaps = (Mishap(kind, "a break", 30) for kind in orders if dice.random() < 0.4)
    return script._replace(minutes=minutes, mishaps=(*script.mishaps, *mishaps))


def _with_teams(script, dice):
    if dice.random() < 0.6:
        return script
    teams, share_who_choose = dice.choice([0, 2, 2, 3, 4]), dice.choice([0, 0.4, 0.9])
    cast = (
        part._replace(team=dice.choice(TEAMS[: teams or 3]))
        if part.role not in ("wall", "watcher") and dice.random() < share_who_choose
        else part
        for part in script.cast
    )
    return script._replace(teams=teams, cast=tuple(cast))


_HOUSE_RULES = ("--skip-cost=all", "--turn-order=clockwise", "--no-double-click")
_MAY_SHARE = ("player", "explorer", "latecomer", "early leaver", "sits out")
_ROLES = {
    "player": 40,
    "co-host": 8,
    "explorer": 12,
    "latecomer": 14,
    "early leaver": 8,
    "sits out": 8,
    "watcher": 5,
}


def _cast(dice, people, host, deputy):
    roles = ["host"] * (host != "headless") + ["deputy"] * (deputy == "a guest") + ["player"]
    roles += [_weighted(dice, _ROLES) for _ in range(people - len(roles))]
    names = dice.sample(NAMES[: max(people, 18)], people)
    cast = []
    for name, role in zip(names, roles, strict=True):
        needs_a_laptop = role in ("host", "deputy", "watcher")
        device = _weighted(dice, {"screen": 35, "plain": 15, "phone": 50 * (not needs_a_laptop)})
        cast.append(Part(name, role, device, dice.choice(["en", "fr"])))
    if dice.random() < 0.5:
        device = dice.choice(["screen", "screen", "television", "television", "plain"])
        cast.append(Part("Wall", "wall", device, dice.choice(["en", "fr"])))
    return tuple(cast)


def _with_shared_devices(dice, cast, seats):
    """At two evenings in five, some of the guests have no device of their own."""
    owners = [part for part in cast if part.role in STEADY_ROLES]
    owners = dice.sample(owners, min(len(owners), dice.choice([0, 0, 0, 0, 0, 0, 1, 1, 2, 3])))
    free = [part for part in cast if part.role in _MAY_SHARE and part not in owners]
    dice.shuffle(free)
    changed = {}
    for owner in owners:
        size = min(seats, dice.choice([2, 2, 3, 3, 4, 6]))
        for part in free[: size - 1]:
            changed[part] = owner._replace(name=part.name, role=part.role, shares_with=owner.name)
        free = free[size - 1 :]
    return tuple(changed.get(part, part) for part in cast)


def _mishaps(dice, cast, host, deputy):
    has_phones = any(part.device == "phone" for part in cast)
    gives_orders = any(part.role in ("host", "co-host") for part in cast)
    players = sum(part.role == "player" for part in cast)
    # Each kind has its weight, and the shortest and the longest that it lasts.
    kinds = {
        "a phone sleeps": (30 * has_phones, 10, 600),
        "a phone freezes": (8 * has_phones, 10, 600),
        "the router drops": (22, 2, 60),
        "the host crashes": (12, 3, 90),
        "the host stops": (12 if deputy != "none" else 5, 3, 90),
        "the host hands over": (20 * (deputy != "none" and host != "headless"), 1, 1),
        "the host pauses": (8 * gives_orders, 5, 60),
        "the host ends it": (12 * gives_orders, 1, 1),
        "a guest is removed": (8 * (gives_orders and players > 1), 1, 1),
        "the host renames a guest": (4 * gives_orders, 1, 1),
        "a guest walks off": (5, 20, 200),
    }
    mishaps = []
    for _ in range(dice.choice([0, 1, 2, 3, 3, 4, 5])):
        kind = _weighted(dice, {kind: weight for kind, (weight, *_) in kinds.items()})
        _weight, shortest, longest = kinds[kind]
        when = _weighted(dice, MOMENTS) if dice.random() < 0.5 else round(dice.random(), 2)
        mishaps.append(Mishap(kind, when, exp(dice.uniform(log(shortest), log(longest)))))
        if kind in ("a guest is removed", "the host ends it"):
            del kinds[kind]
    return tuple(mishaps)


def _weighted(dice, weights):
    return dice.choices(list(weights), list(weights.values()))[0]
