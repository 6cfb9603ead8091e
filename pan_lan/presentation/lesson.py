"""A short game on the real engine, dealt and drawn so that each rule comes up once."""

from collections.abc import Iterator
from typing import NamedTuple

from pan_lan.client.scene import GameScene, Told, shown_on
from pan_lan.engine.cards import Draw, Seat
from pan_lan.engine.events import CardLaid
from pan_lan.engine.game import Deal, Game, apply, start
from pan_lan.engine.house_rules import HouseRules
from pan_lan.engine.moves import Dare, Move, Play, Pull, Skip, Spin, Steal, Stop
from pan_lan.presentation.choices import LessonChoice
from pan_lan.presentation.language import _
from pan_lan.presentation.questions.moves import move_question
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.protocol.pace import Beat, beats

YOU, MOKA, TURBO = 0, 1, 2

_DEAL = Deal(((5, 2, 1, 3), (3, 4, 6, 5), (2, 4, 4, 6)), (0, 1, 2))


class _Turn(NamedTuple):
    seat: Seat
    move: Move
    drew: Draw | None = None
    advice: str = ""
    """What the coach says before the learner makes this move."""
    moral: str = ""
    """What the coach says once it is made."""


class Slide(NamedTuple):
    game: GameScene
    coach: str = ""
    question: Question[LessonChoice] | None = None
    """Without one, the slide passes by itself when its beat ends."""


def _script() -> list[_Turn]:
    def trick(mine: int, moka: int, turbo: int, advice: str, moral: str) -> list[_Turn]:
        rivals = [_Turn(MOKA, Play(moka)), _Turn(TURBO, Play(turbo))]
        return [*rivals, _Turn(YOU, Play(mine), None, advice, moral)]

    return [
        *trick(
            5, 3, 2,
            _("First come four tricks. Everyone lays a card. Lay your bear, the 5."),
            _("The highest card takes the trick. Those cards will keep you safe later."),
        ),
        *trick(
            2, 4, 4,
            _("Small cards can win too. Lay your rabbit, the 2."),
            _("Twins cancel each other, so your rabbit was the only card left."),
        ),
        *trick(
            1, 6, 4,
            _("Moka looks pleased. Could it be an elephant? Lay your mouse, the 1."),
            _("Elephants are scared of mice: the 1 beats the 6."),
        ),
        *trick(
            3, 5, 6,
            _("Lay your last card."),
            _("Now the barrel: five clicks and one Pan. If you get the Pan, you are out."),
        ),
        _Turn(YOU, Pull(), "click", _("Pull turns the next card. It is free: try it.")),
        _Turn(TURBO, Pull(), "click"),
        _Turn(MOKA, Pull(), "click"),
        _Turn(MOKA, Stop()),
        _Turn(
            YOU, Skip((1, 2, 2)), None,
            _("Three clicks: a pull is risky now. Skip costs a card for each player. Skip!"),
        ),
        _Turn(TURBO, Skip((3, 5, 6))),
        _Turn(MOKA, Pull(), "pan", moral=_("Moka had no cards to pay with, and had to pull.")),
        _Turn(YOU, Skip((3, 4)), None, _("With two players left, a skip costs two cards. Skip!")),
        _Turn(TURBO, Pull(), "click"),
        _Turn(
            TURBO, Dare(), "click",
            moral=_("Double Click! With no cards, you may dare a second card, and then steal."),
        ),
        _Turn(TURBO, Steal(YOU, 6)),
        _Turn(TURBO, Steal(YOU, 5)),
        _Turn(
            YOU, Spin(4), "click",
            _("Too many clicks? Spin costs one card and shuffles all six again. Spin!"),
        ),
        _Turn(TURBO, Spin(5), "click"),
        _Turn(YOU, Spin(4), "click", _("Spin again, with your last card.")),
        _Turn(TURBO, Pull(), "click"),
        _Turn(YOU, Pull(), "click", _("Your pile is empty, so you must pull.")),
        _Turn(YOU, Dare(), "click", _("Your own Double Click! Dare.")),
        _Turn(YOU, Steal(TURBO, 6), None, _("It clicked. Now steal Turbo's card.")),
        _Turn(TURBO, Pull(), "pan"),
    ]  # fmt: skip


class Lesson:
    def __init__(self, name: str) -> None:
        self._names = (name, "Moka", "Turbo")
        self._log: tuple[Told, ...] = ()

    def slides(self) -> Iterator[Slide]:
        game = start(_DEAL, HouseRules())
        for number, turn in enumerate(_script()):
            if turn.seat == YOU:
                yield Slide(self._scene(game, None), turn.advice, self._only(turn.move, game))
            after, events = apply(game, turn.seat, turn.move, turn.drew)
            staged = [b for b in beats(events, "normal") if not isinstance(b.event, CardLaid)]
            moral = turn.moral
            for beat in staged:
                if beat.told:
                    self._log = (*self._log, Told(number, beat.event, after.board))
                board = shown_on(beat.event, game.board, after.board)
                scene = self._scene(game if board is game.board else after, beat)
                if beat.told and moral:
                    yield Slide(scene, moral, _go_on(_("Go on"), number))
                    moral = ""
                else:
                    yield Slide(scene)
            game = after
        last_words = _("You are the last one left, so you win! You know all the rules now.")
        yield Slide(self._scene(game, None), last_words, _go_on(_("Finish"), "end"))

    def _scene(self, game: Game, beat: Beat | None) -> GameScene:
        return GameScene(
            0, self._names, game.board, (), YOU, game.view(YOU), beat=beat, log=self._log
        )

    def _only(self, move: Move, game: Game) -> Question[LessonChoice]:
        """The real question, in which only the move being taught goes on."""
        view = game.view(YOU)
        options = move_question(view, self._names).options
        offers = view.offers()
        taught = next(
            place
            for place, offer in enumerate(offers)
            if offer.move == move or (offer.kind is type(move) and not isinstance(move, Play))
        )
        only = [
            Option(
                option.title,
                LessonChoice.GO_ON
                if place == taught
                else LessonChoice.STRAY
                if option.available
                else None,
                option.details,
                option.key,
                option.card,
            )
            for place, option in enumerate(options)
        ]
        return Question("", only, taught, game.board.decision)


def _go_on(title: str, topic: int | str) -> Question[LessonChoice]:
    return Question("", [Option(title, LessonChoice.GO_ON)], 0, ("go on", topic))
