"""An evening's length and its final, told in sentences."""

from collections.abc import Sequence

from pan_lan.client.scene import Scene
from pan_lan.presentation.language import _, ngettext
from pan_lan.protocol.forecast import tournament_minutes
from pan_lan.protocol.limits import MOST_ROUNDS
from pan_lan.runtime.clock import time_of_day


def tournament(count: int, final_games: int = 1) -> str:
    if final_games > 1:
        words = ngettext(
            "{count} round and a final of {games} games",
            "{count} rounds and a final of {games} games",
            count,
        )
    elif final_games:
        words = ngettext("{count} round and a final", "{count} rounds and a final", count)
    else:
        words = ngettext("{count} round and no final", "{count} rounds and no final", count)
    return words.format(count=count, games=final_games)


def duration(sizes: Sequence[int], count: int, final_games: int = 1) -> str:
    return _("about {minutes} min").format(minutes=tournament_minutes(sizes, count, final_games))


def minutes(count: int) -> str:
    return ngettext("{count} minute", "{count} minutes", count).format(count=count)


def final(games: int) -> str:
    length = ngettext("{count} game", "{count} games", games).format(count=games)
    return length if games else _("no final")


def expected_end(scene: Scene) -> str:
    if scene.ends_at is None or scene.room.over or scene.adjourned:
        return ""
    end = time_of_day(scene.ends_at + 30)
    return _("ends about {hour}:{minute}").format(hour=end.hour, minute=f"{end.minute:02}")


def when_it_ends(scene: Scene) -> str:
    """As a sentence, since a narrow screen cuts the title short."""
    end = expected_end(scene)
    return end and f"{end[0].upper()}{end[1:]}."


def ends_early() -> str:
    words = _("An evening has {count} rounds at most, so this one will end before its time.")
    return words.format(count=MOST_ROUNDS)
