"""One person at this screen: their visit, and what they have yet to be told."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pan_lan.client.scene import Scene
from pan_lan.client.verdict import Checked
from pan_lan.presentation.displays import status
from pan_lan.presentation.language import _
from pan_lan.presentation.page import Notice
from pan_lan.presentation.sharing.scenes import covered
from pan_lan.presentation.viewer import Viewer
from pan_lan.presentation.words import absence, evening, sharing

if TYPE_CHECKING:
    from pan_lan.session.guest.visit import Visit


class LocalPlayer:
    def __init__(self, viewer: Viewer, visit: "Visit") -> None:
        self.visit = visit
        self.scene = self.scene_before = visit.scene
        self.name = visit.scene.my_name
        """It outlasts their place in the room, so that they can be told of their removal."""
        self.last_game: Checked | None = None
        """The latest whose record was seen. It can be reviewed all through the next one."""
        self._viewer = viewer
        self._last_seen = visit.scene
        """The latest scene in which this person was there to look."""

    def want_to_play(self, plays: bool) -> None:
        self.visit.want_to_play(plays)
        self._say_when_it_starts()

    def rename(self, name: str) -> None:
        self.visit.rename(name)
        self._say_when_it_starts()

    def catch_up(self) -> None:
        self.scene_before, self.scene = self.scene, self.visit.scene
        self.name = self.scene.my_name or self.name
        self._note_the_last_game()

    def notices(self) -> Iterator[Notice]:
        """What the latest `catch_up` has brought, for someone who has the screen to themselves."""
        return self._notices(lambda scene: scene)

    def notices_among_others(self, is_first: bool) -> Iterator[Notice]:
        """What is theirs alone bears their name. What is for everyone is the first's to tell."""
        for_anyone = list(status.notices(_anyones(self.scene_before), _anyones(self.scene)))
        for notice in self._notices(covered):
            if notice not in for_anyone:
                yield notice._replace(text=sharing.addressed([self.name], notice.text))
            elif is_first:
                yield notice

    def _notices(self, as_shown: Callable[[Scene], Scene]) -> Iterator[Notice]:
        before, scene, seen = self.scene_before, self.scene, self._last_seen
        yield from status.notices(before, scene)
        if not (scene.online and scene.myself and not scene.myself.away):
            return
        self._last_seen = scene
        if seen is not before and seen.me == scene.me:
            seen, scene = as_shown(seen), as_shown(scene)
            if news := absence.while_you_were_away(seen, scene, evening.moves_made_for_me(scene)):
                yield Notice(news, "warning")

    def _say_when_it_starts(self) -> None:
        game = self.scene.game
        if game and game.seat is not None and not (game.is_over or self.scene.room.over):
            self._viewer.notify(Notice(_("That starts with the next game.")))

    def _note_the_last_game(self) -> None:
        scene = self.scene
        is_news = self.last_game is None or scene.missed != self.scene_before.missed
        for checked in (*scene.missed * is_news, scene.checked):
            if checked and checked.record and checked is not self.last_game:
                self.last_game = checked
                if checked.my_name and self.visit is self.visit.device.opening_visit:
                    self._viewer.profile.remember_playing_as(checked.my_name)


def _anyones(scene: Scene) -> Scene:
    return replace(scene, me=None, refusal=None, missed=(), dropped_shuffles=0)
