"""What someone can do who has no move to make."""

from pan_lan.client.scene import GameScene, Scene
from pan_lan.presentation.choices import LocalAction, Show, TableChoice
from pan_lan.presentation.language import _
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.presentation.questions.sharing import personal
from pan_lan.presentation.words import terms
from pan_lan.protocol.requests import Guess, React
from pan_lan.protocol.room import Reaction

REACTION_KEYS: dict[Reaction, str] = {"laugh": "a", "gasp": "o", "clap": "b", "phew": "f"}


def chat() -> Option[TableChoice]:
    return Option(_("Chat"), LocalAction.CHAT, key="t")


def standings() -> Option[TableChoice]:
    return Option(_("Standings"), Show.STANDINGS, key="i")


def reactions() -> list[Option[TableChoice]]:
    return [
        Option(words, React(reaction), key=REACTION_KEYS[reaction])
        for reaction, words in terms.reactions().items()
    ]


def guess(scene: Scene, game: GameScene) -> Question[TableChoice]:
    options = [Option(game.names[seat], Guess(game.number, seat)) for seat in game.board.living]
    if scene.room.rounds:
        return Question(_("Who will win? The best guesser gets an award."), options)
    return Question(_("Who will win? A good guess scores a point."), options)


@personal
def seat(scene: Scene) -> list[Option[TableChoice]]:
    if not scene.wants_a_seat:
        return [Option(_("Ask for a seat"), LocalAction.PLAY)]
    sit_out: Option[TableChoice] = Option(_("Sit out"), LocalAction.SIT_OUT, (_("and watch"),))
    return [Option(_("I'm back"), LocalAction.COME_BACK), sit_out] if scene.benched else [sit_out]


@personal
def review(scene: Scene) -> list[Option[TableChoice]]:
    checked = scene.checked
    if checked and checked.record:
        return [Option(_("Review"), LocalAction.REVIEW, (_("luck or skill?"),), "v")]
    return []
