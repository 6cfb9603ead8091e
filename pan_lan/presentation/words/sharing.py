"""Speaking to several people on one device, none of whom is "you"."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from pan_lan.client.scene import Scene
from pan_lan.presentation.language import _


def addressed(names: Sequence[str], sentence: str) -> str:
    return _("For {names}: {sentence}").format(names=", ".join(names), sentence=sentence)


def to_each(scene: Scene, say: Callable[[Scene], str]) -> list[str]:
    """What `say` has for each person at the screen. It bears their names, unless it is for all."""
    if not scene.sharers:
        return [say(scene)]
    names = defaultdict[str, list[str]](list)
    # One who has just been removed is no longer in the room, and so has no name.
    for sharer in (each for each in scene.sharers if each.myself):
        names[say(sharer)].append(sharer.my_name)
    if len(names) == 1:
        return list(names)
    return [addressed(who, sentence) for sentence, who in names.items() if sentence]


def your_turn(name: str) -> str:
    return _("{name}, it is your turn!").format(name=name)


def has_joined(name: str) -> str:
    return _("{name} now plays on this device too.").format(name=name)


def has_left(name: str) -> str:
    return _("{name} has left this device.").format(name=name)


def taking_turns() -> str:
    return _("People on one device play at one table. You do not all fit, so you take turns.")


def what_lines_cannot_hide() -> str:
    return _(
        "Each hand is scrolled out of sight once a card is chosen. Anyone who scrolls back, or "
        "hears it read aloud, can still learn it."
    )
