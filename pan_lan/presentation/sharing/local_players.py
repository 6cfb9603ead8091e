"""Everyone at this screen, and the one scene that it shows them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pan_lan.client.scene import Scene
from pan_lan.client.verdict import Checked
from pan_lan.presentation.language import explain
from pan_lan.presentation.page import Notice
from pan_lan.presentation.sharing import scenes
from pan_lan.presentation.sharing.hand_cover import HandCover
from pan_lan.presentation.sharing.local_player import LocalPlayer
from pan_lan.presentation.viewer import Viewer
from pan_lan.presentation.words import sharing
from pan_lan.protocol.refusals import refusal
from pan_lan.protocol.room import PersonId

if TYPE_CHECKING:
    from pan_lan.session.guest.device import Device


class LocalPlayers:
    def __init__(self, viewer: Viewer, device: "Device") -> None:
        self.device = device
        self.players = [LocalPlayer(viewer, visit) for visit in device.visits]
        self.cover = HandCover(viewer)
        self.in_sight = self.players[0]
        """Whose table is drawn, and whose move is asked for. Each hears it at a different time."""
        self._viewer = viewer
        self._shared_game: int | None = None
        """The latest game that was in sight while the device was shared."""
        self.scene = self._scene()

    @property
    def speaker(self) -> LocalPlayer:
        """Whoever a choice is made by, unless it names someone."""
        return max(self.players, key=lambda player: player.scene.gives_orders)

    @property
    def last_game(self) -> Checked | None:
        return next((player.last_game for player in self.players if player.last_game), None)

    def player(self, person: PersonId | None) -> LocalPlayer | None:
        return next((player for player in self.players if player.scene.me == person), None)

    def catch_up(self) -> Iterator[Notice]:
        yield from self._note_who_is_here()
        for player in self.players:
            player.catch_up()
        self.scene = self._scene()
        for player in self.players:
            if self.scene.sharers:
                yield from player.notices_among_others(is_first=player is self.players[0])
            else:
                yield from player.notices()

    def do_what_takes_no_choice(self) -> None:
        """A last card is laid without a pass, and whoever has no game watches the others'."""
        table = self.in_sight.visit.scene.table
        for visit in self.device.visits if self.scene.sharers else ():
            scene = visit.scene
            if (move := scenes.last_card(scene)) and scene.game and scene.game.view:
                visit.choose(move, scene.game.view)
            elif scene.table != table and not scene.is_in_a_game:
                visit.watch(table)

    def _note_who_is_here(self) -> Iterator[Notice]:
        known, visits = {player.visit: player for player in self.players}, self.device.visits
        self.players = [known.get(visit) or LocalPlayer(self._viewer, visit) for visit in visits]
        for player in self.players:
            if player.visit not in known:
                yield Notice(sharing.has_joined(player.name))
        for visit, player in known.items():
            if visit not in visits and (reason := visit.scene.turned_away):
                yield Notice(sharing.addressed([player.name], explain(refusal(reason))), "warning")
            elif visit not in visits:
                yield Notice(sharing.has_left(player.name))
        while self.device.troubles:
            yield Notice(explain(self.device.troubles.pop(0)), "lasting")

    def _scene(self) -> Scene:
        all_scenes = [player.scene for player in self.players]
        is_shared = self._is_shared()
        choosing = [scene for scene in all_scenes if is_shared and scenes.has_a_choice(scene)]
        self.cover.catch_up([scene for scene in choosing if _is_at_the_tricks(scene)])
        self.in_sight = max(self.players, key=self._claim_to_the_screen)
        scene = self.in_sight.scene
        if not is_shared:
            return scene
        is_its_holder = self.cover.holder == scene.me
        is_open = is_its_holder or (scenes.has_a_choice(scene) and not _is_at_the_tricks(scene))
        return scenes.shared_scene(all_scenes, scene, self.speaker.scene, is_open)

    def _is_shared(self) -> bool:
        """Whoever leaves is holding the device, so the last one's hand stays covered."""
        scene = self.players[0].scene
        if len(self.players) > 1:
            self._shared_game = scene.game.number if scene.game else None
            return True
        return bool(
            scene.game and scene.game.number == self._shared_game and _is_at_the_tricks(scene)
        )

    def _claim_to_the_screen(self, player: LocalPlayer) -> tuple[bool, ...]:
        """It changes hands only when it must, since the other's picture may be a moment behind."""
        scene, shown = player.scene, self.in_sight.scene
        return (
            scene.me == self.cover.holder,
            scenes.has_a_choice(scene),
            scene.is_in_a_game and not shown.is_in_a_game and scene.table != shown.table,
            player is self.in_sight,
        )


def _is_at_the_tricks(scene: Scene) -> bool:
    return bool(scene.game and scene.game.board.stage == "trick")
