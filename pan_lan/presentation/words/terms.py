"""The names of things."""

from collections.abc import Iterable, Sequence

from pan_lan.bots.solver.rule_sets import is_solved
from pan_lan.engine.cards import Card
from pan_lan.engine.house_rules import HouseRules
from pan_lan.presentation.language import _, ngettext
from pan_lan.protocol.pace import Pace
from pan_lan.protocol.room import Prize, Reaction, Settings


def animal(card: Card) -> str:
    return (_("mouse"), _("rabbit"), _("cat"), _("pig"), _("bear"), _("elephant"))[card - 1]


def cards(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def players(count: int) -> str:
    return ngettext("{count} player", "{count} players", count).format(count=count)


def points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count).format(count=count)


def risk(one_in: int | None) -> str:
    if one_in is None:
        return _("no risk")
    return _("certain PAN!") if one_in == 1 else _("risk 1 in {count}").format(count=one_in)


def listed(values: Iterable[Card]) -> str:
    return " ".join(map(str, values))


def named_cards(values: Sequence[Card]) -> str:
    """For a sentence, in which "4 5 6" would read as one number."""
    return _("a {card}").format(card=values[0]) if len(values) == 1 else joined(map(str, values))


def joined(words: Iterable[str]) -> str:
    """A list inside a sentence: "Ana, Sam and Zoe"."""
    *others, last = list(words) or [""]
    return _("{others} and {last}").format(others=", ".join(others), last=last) if others else last


def decimal(number: float) -> str:
    whole, tenths = divmod(round(number * 10), 10)
    return _("{whole}.{tenths}").format(whole=whole, tenths=tenths)


def average(points: int, games: int) -> str:
    return decimal(points / max(1, games))


def percent(chance: float) -> str:
    return _("{number}%").format(number=round(chance * 100))


def levels() -> dict[str, tuple[str, str]]:
    """Each level of bot, and its character."""
    return {
        "random": (_("Dizzy"), _("does anything")),
        "bold": (_("Bold"), _("always dares")),
        "cautious": (_("Cautious"), _("hates a risk")),
        "expert": (_("Expert"), _("knows the odds")),
    }


def reactions() -> dict[Reaction, str]:
    return {"laugh": _("Ha ha!"), "gasp": _("Oh!"), "clap": _("Bravo!"), "phew": _("Phew!")}


def paces() -> dict[Pace, str]:
    return {"slow": _("slow"), "normal": _("normal"), "fast": _("fast"), "instant": _("instant")}


def prize(kind: Prize) -> str:
    return {
        "luckiest": _("Luckiest"),
        "boldest": _("Boldest"),
        "thief": _("Best thief"),
        "mouse": _("Mightiest mouse"),
        "oracle": _("Best guesser"),
    }[kind]


def switch(on: bool) -> str:
    return _("on") if on else _("off")


def clock(seconds: float) -> str:
    return _("{seconds:g} s").format(seconds=seconds) if seconds else _("none")


def house_rules() -> dict[str, tuple[str, dict[object, str]]]:
    """For each field of `HouseRules`: its label, and the words for each value."""
    return {
        "skip_cost": (
            _("Skip"),
            {"per-player": _("costs 1 card per player"), "all": _("costs your whole pile")},
        ),
        "turn_order": (_("Turns"), {"ranking": _("by ranking"), "clockwise": _("clockwise")}),
        "double_click": (_("Double Click"), {True: switch(True), False: switch(False)}),
    }


def labelled(label: str, value: str) -> str:
    return _("{label}: {value}").format(label=label, value=value)


def settings_summary(settings: Settings) -> str:
    """The pace, the clock, and the house rules that differ from the usual."""
    parts = [
        labelled(_("Pace"), paces()[settings.pace]),
        labelled(_("Clock"), clock(settings.turn_seconds)),
    ]
    for rule, (label, values) in house_rules().items():
        if (value := getattr(settings.rules, rule)) != getattr(HouseRules(), rule):
            parts.append(labelled(label, values[value]))
    if not is_solved(settings.rules):
        parts.append(_("Experts play like cautious bots under these rules."))
    return " · ".join(parts)
