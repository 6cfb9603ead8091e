"""What may be shown on a device that several people look at."""

from collections.abc import Sequence

from msgspec.structs import replace

from pan_lan.client.scene import GameScene, Scene
from pan_lan.client.verdict import Checked
from pan_lan.engine.moves import Play


def covered(scene: Scene) -> Scene:
    """Less its secrets: the hand, and the cards that a stand-in laid from it."""
    game = scene.game and replace(scene.game, view=None)
    public_moves = tuple(move for move in scene.played_for_me if not isinstance(move, Play))
    return replace(scene, game=game, played_for_me=public_moves)


def shared_scene(scenes: Sequence[Scene], in_sight: Scene, speaker: Scene, is_open: bool) -> Scene:
    """One scene for all. It has the secrets of `in_sight` if `is_open`, and never anyone else's.

    `speaker` is the scene of whoever a choice is made by, unless it names someone.
    """
    playing = [scene for scene in scenes if scene.wants_a_seat]
    return replace(
        in_sight,
        me=speaker.me,
        game=in_sight.game and _shared_game(in_sight.game, scenes, is_open),
        checked=_most_telling(in_sight.checked, scenes),
        benched=bool(playing) and all(scene.benched for scene in playing),
        played_for_me=in_sight.played_for_me if is_open else (),
        sharers=tuple(map(covered, scenes)),
    )


def for_all_to_read(scene: Scene) -> Scene:
    """On a shared device nobody is "you", so that everyone is called by their name."""
    return replace(scene, me=None) if scene.sharers else scene


def _shared_game(game: GameScene, scenes: Sequence[Scene], is_open: bool) -> GameScene:
    people = {scene.me for scene in scenes}
    return replace(
        game,
        seat=None,
        view=game.view if is_open else None,
        asked=any(map(has_a_choice, scenes)),
        shared_seats=tuple(seat for seat, person in enumerate(game.people) if person in people),
    )


def has_a_choice(scene: Scene) -> bool:
    return bool(scene.game and scene.game.asked) and last_card(scene) is None


def last_card(scene: Scene) -> Play | None:
    """The move that is owed, if it is the only card left in a hand."""
    game = scene.game
    hand = game.view.hand if game and game.asked and game.view else ()
    return Play(hand[0]) if len(hand) == 1 else None


def _most_telling(checked: Checked | None, scenes: Sequence[Scene]) -> Checked | None:
    """Each sharer checks the shuffle for themselves, and one who only watched could not."""

    def weight(check: Checked) -> tuple[bool, bool, bool]:
        return check.verdict == "rigged", check.is_suspect, check.verdict == "fair"

    checks = (scene.checked for scene in scenes if scene.checked)
    return checked and max((c for c in checks if c.game == checked.game), key=weight)
