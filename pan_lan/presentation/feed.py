"""The running account of an evening: what happened in its games, and what was said."""

from collections import deque
from collections.abc import Iterator
from typing import Final, NamedTuple

from pan_lan.client.scene import LOG_LINES, Scene, Told
from pan_lan.presentation.language import _, current_voice
from pan_lan.presentation.text import Feed, FeedLine
from pan_lan.presentation.words import evening, narration
from pan_lan.protocol.room import ChatLine

LINES_KEPT: Final = 500


class Happened(NamedTuple):
    told: Told
    names: tuple[str, ...]


Item = Happened | ChatLine


class Newsreel:
    """Hands out each event and chat line once, in the order that they came."""

    def __init__(self) -> None:
        self._game = self._chat = 0
        self._told: tuple[Told, ...] = ()

    def catch_up(self, scene: Scene) -> Iterator[Item]:
        if game := scene.game:
            known = self._told if game.number == self._game else ()
            news = [told for told in game.log if told not in known]
            # The logs of two people on one device can differ by what one of them did not hear.
            self._game, self._told = game.number, (*known, *news)[-2 * LOG_LINES :]
            yield from (Happened(told, game.names) for told in news)
        for line in scene.room.chat:
            if line.number > self._chat:
                self._chat = line.number
                yield line


class History:
    """It keeps the items and not only their words, so that it can change language."""

    def __init__(self) -> None:
        self._newsreel = Newsreel()
        self._items: deque[Item] = deque(maxlen=LINES_KEPT)
        self._lines: tuple[FeedLine, ...] = ()
        self._language = ""

    def catch_up(self, scene: Scene) -> None:
        if news := list(self._newsreel.catch_up(scene)):
            self._items += news
            self._lines = (*self._lines, *map(_line, news))[-LINES_KEPT:]

    def feed(self, when_empty: str = "") -> Feed:
        if self._language != current_voice().language:
            self._language, self._lines = current_voice().language, tuple(map(_line, self._items))
        return Feed(_("Table talk"), self._lines, when_empty)


def _line(item: Item) -> FeedLine:
    if isinstance(item, ChatLine):
        return FeedLine(evening.chat(item), item.name)
    return FeedLine(narration.tell(*item))
