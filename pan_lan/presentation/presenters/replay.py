"""Stepping forward and back through a record."""

from collections.abc import Callable, Iterable, Iterator
from typing import Final, assert_never

from pan_lan.client.scene import LOG_LINES, GameScene, Told, shown_on
from pan_lan.engine.events import CardLaid
from pan_lan.engine.record import Record, opening, steps
from pan_lan.presentation.choices import Navigate, ReplayChoice, SeeAgain
from pan_lan.presentation.displays.game import GameDisplay, commentary, game_display
from pan_lan.presentation.language import _
from pan_lan.presentation.page import Heading
from pan_lan.presentation.presenters.presenter import Presenter
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.presentation.text import Line
from pan_lan.presentation.viewer import Viewer
from pan_lan.presentation.words import terms
from pan_lan.presentation.words.transcript import event_lines
from pan_lan.protocol.pace import Beat

SCENES_QUOTED: Final = 2


class ReplayPresenter(Presenter[ReplayChoice]):
    shape = "controls"

    def __init__(
        self,
        viewer: Viewer,
        record: Record,
        opens_at: SeeAgain | None = None,
        open_review: Callable[[], None] | None = None,
    ) -> None:
        super().__init__(viewer)
        self._open_review = open_review
        self._record = record
        self._scenes = list(_scenes(record))
        self._position = self._first = _place_of(opens_at.move, self._scenes) if opens_at else 0
        self._remark = opens_at.remark if opens_at else ""

    def _heading(self) -> Heading:
        log, moves = self._scenes[self._position].log, len(self._record.entries)
        # As the record and the review count them: each card laid is a move.
        progress = _("Move {number} of {all}").format(number=log[-1].step if log else 0, all=moves)
        return Heading(_("Replay"), corner=Line(progress, "strong"))

    def _body(self) -> GameDisplay:
        return game_display(self._scenes[self._position])

    def _caption(self, prompt: str) -> list[Line]:
        game = self._scenes[self._position]
        told = commentary(game) if game.beat else Line(_("The cards are dealt."), "strong")
        return [told, Line(self._remark if self._position == self._first else "", "advice")]

    def _question(self) -> Question[ReplayChoice]:
        options = [
            Option(_("Start"), ReplayChoice.START, key="<", stays=True),
            Option(_("Previous"), ReplayChoice.PREVIOUS, key="←", stays=True),
            Option(_("Next"), ReplayChoice.NEXT, key="→", stays=True),
            Option(_("End"), ReplayChoice.END, key=">", stays=True),
        ]
        return Question("", options, 2)

    def _shortcuts(self) -> list[Option[ReplayChoice]]:
        review = Option(_("Review"), ReplayChoice.REVIEW, key="v")
        return [*[review] * bool(self._open_review), Option(_("Close"), Navigate.CLOSE, key="q")]

    def _carry_out(self, choice: ReplayChoice) -> None:
        last = len(self._scenes) - 1
        match choice:
            case ReplayChoice.START:
                self._position = 0
            case ReplayChoice.PREVIOUS:
                self._position = max(0, self._position - 1)
            case ReplayChoice.NEXT:
                self._position = min(last, self._position + 1)
            case ReplayChoice.END:
                self._position = last
            case ReplayChoice.REVIEW:
                if self._open_review:
                    self._open_review()
            case _:
                assert_never(choice)

    def _new_lines(self) -> Iterator[str]:
        record = self._record
        for name, hand in zip([*record.players, _("Ghost")], record.deal.hands, strict=False):
            yield terms.labelled(name, terms.listed(hand))
        yield from _numbered_lines(self._scenes[1:])
        self.close()


def lines_up_to(record: Record, move: int) -> Iterator[str]:
    """The replay's lines for a move and for what came just before it."""
    scenes = list(_scenes(record))
    return _numbered_lines(scenes[1 : _place_of(move, scenes) + 1][-SCENES_QUOTED:])


def _place_of(move: int, scenes: list[GameScene]) -> int:
    """Of a move's first scene. The deal is move 0."""
    places = (place for place, game in enumerate(scenes) if game.log and game.log[-1].step == move)
    return next(places, 0)


def _numbered_lines(scenes: Iterable[GameScene]) -> Iterator[str]:
    for game in scenes:
        first, *rest = event_lines(game.log[-1], game.names)
        yield from (f"{game.log[-1].step}. {first}", *rest)


def _scenes(record: Record) -> Iterator[GameScene]:
    """The deal, then one scene for each thing that happened."""
    log: tuple[Told, ...] = ()
    yield GameScene(0, record.players, opening(record).board)
    for number, (before, entry, after, events) in enumerate(steps(record), 1):
        for event in events:
            if not isinstance(event, CardLaid):
                log = (*log[-LOG_LINES:], Told(number, event, after.board, entry.auto))
                board = shown_on(event, before.board, after.board)
                yield GameScene(0, record.players, board, beat=Beat(event, True, 0), log=log)
