"""The built-in strategies, by name."""

from collections.abc import Callable
from random import Random

from pan_lan.bots.simple import Bold, Cautious, Chancy
from pan_lan.bots.strategy import Strategy


def _expert(dice: Random) -> Strategy:
    from pan_lan.bots.expert import Expert

    return Expert(dice)


LEVELS: dict[str, Callable[[Random], Strategy]] = {
    "random": Chancy,
    "bold": Bold,
    "cautious": Cautious,
    "expert": _expert,
}
