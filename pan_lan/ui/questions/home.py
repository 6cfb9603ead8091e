"""Where a player can go from the first screen."""

from collections.abc import Sequence
from datetime import datetime
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pan_lan.engine.record import BadRecord, replay
from pan_lan.net.web_extra import has_web_extra
from pan_lan.protocol.text import clean
from pan_lan.store.profile import Preferences
from pan_lan.store.records import past_games, read_record
from pan_lan.ui.language import _, ngettext
from pan_lan.ui.questions.preferences import preferences_option
from pan_lan.ui.questions.question import Option, Question

PAST_GAMES_LISTED = 30


class Outing(Enum):
    SOLO = auto()
    LEARN = auto()
    HOST = auto()
    HOST_PHONES = auto()
    RESUME = auto()
    TYPE_ADDRESS = auto()
    RENAME = auto()
    QUIT = auto()


class Join(NamedTuple):
    address: str
    typed: bool = True
    """Only what was typed is worth remembering: an announced address names tonight's table."""
    password: str | None = None


def outings(can_resume: bool, recent: Sequence[str]) -> list[Option]:
    resume = Option(_("Resume the evening"), Outing.RESUME, (_("it was cut short"),), "r")
    phones = Option(_("Host with phones"), Outing.HOST_PHONES, (_("by QR code"),), "w")
    typed = Option(_("Join by address"), Outing.TYPE_ADDRESS, key="j")
    if recent:
        known = [Option(clean(address, 80), Join(address)) for address in recent]
        addresses = Question(
            _("Which table?"), [typed._replace(title=_("Type an address")), *known]
        )
        typed = typed._replace(action=None, then=lambda: addresses)
    return [
        *[resume] * can_resume,
        Option(_("Play solo"), Outing.SOLO, (_("against bots"),), "s"),
        Option(_("Host a table"), Outing.HOST, (_("for the room"),), "h"),
        *[phones] * has_web_extra(),
        typed,
        Option(_("Learn to play"), Outing.LEARN, (_("two minutes"),), "l"),
        Option(_("Past games"), key="p", then=_past_games),
    ]


def about_me(name: str, preferences: Preferences) -> list[Option]:
    return [Option(_("Your name"), Outing.RENAME, (name,), "n"), preferences_option(preferences)]


def _past_games() -> Question:
    options = [option for path in past_games()[:PAST_GAMES_LISTED] if (option := _past_game(path))]
    return Question(_("Which game?") if options else _("No game has been played yet."), options)


@cache
def _past_game(path: Path) -> Option | None:
    try:
        record, played = read_record(path), datetime.fromtimestamp(path.stat().st_mtime)
    except (BadRecord, OSError):
        return None
    winner = replay(record).board.winner
    outcome = _("unfinished") if winner is None else f"★ {record.players[winner]}"
    players = ngettext("{count} player", "{count} players", len(record.players))
    return Option(
        f"{played:%Y-%m-%d %H:%M}",
        path,
        (outcome, players.format(count=len(record.players))),
        stays=True,
    )
