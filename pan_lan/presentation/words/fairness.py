"""What can be said of a shuffle, and of a host, in words that a child can tell apart."""

from collections.abc import Sequence
from typing import assert_never

from pan_lan.client.scene import Scene
from pan_lan.client.verdict import (
    Checked,
    Doubt,
    Dropped,
    LeftOut,
    Missed,
    Restarted,
    Unseen,
    Watched,
    Withheld,
)
from pan_lan.presentation.language import _, ngettext
from pan_lan.presentation.text import Line
from pan_lan.presentation.words import terms
from pan_lan.protocol.epochs import ordinal
from pan_lan.protocol.room import Room


def verdict(scene: Scene) -> Line:
    checked, game = scene.checked, scene.game
    if not (checked and game and checked.game == game.number):
        return Line()
    match checked.verdict:
        case "fair":
            return Line(_("✓ Shuffle checked: it was fair."), "muted")
        case "unchecked":
            why = _change_of_host(scene.room, checked) or _why(checked.doubts[0], game.names)
            words = _("? Could not check the shuffle: {why}").format(why=why)
            return Line(words, "warning" if checked.is_suspect else "muted") if why else Line()
        case "rigged":
            return Line(rigged(), "bad")
        case _:
            assert_never(checked.verdict)


def rigged() -> str:
    return _("✗ Shuffle rigged! Do not trust this host.")


def dropped_shuffles(count: int) -> str:
    return ngettext(
        "The host threw a shuffle away and started again.",
        "The host has thrown {count} shuffles away and started again.",
        count,
    ).format(count=count)


def misbehaviour() -> str:
    return _("This host says things that make no sense. Do not trust it.")


def _change_of_host(room: Room, checked: Checked) -> str:
    """It cuts games short and sends phones to another page, which is no absence of theirs."""
    takeover, tables = room.takeover, len(room.tables) if room.rounds else 1
    if not (takeover and isinstance(checked.doubts[0], Unseen | Missed | Restarted)):
        return ""
    if ordinal(checked.game) > takeover.games + tables:
        return ""
    return _("{name} took over as the host.").format(name=takeover.name)


def _why(doubt: Doubt, names: Sequence[str]) -> str:
    match doubt:
        case Dropped(count):
            words = ngettext(
                "the host threw one away first.", "the host threw {count} away first.", count
            )
            return words.format(count=count)
        case LeftOut():
            return _("your part was left out, so the host could have picked the cards.")
        case Withheld(seats):
            missing = terms.joined(names[seat] for seat in seats if seat < len(names))
            return _("the part promised by {names} is missing.").format(names=missing)
        case Unseen():
            return _("you never saw how your game before this one ended.")
        case Missed():
            return _("your device missed it.")
        case Restarted():
            return _("this screen has started again since it was made.")
        case Watched():
            # Someone who was dealt no cards has no part in the check, and nothing to worry about.
            return ""
        case _:
            assert_never(doubt)
