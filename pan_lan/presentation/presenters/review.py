"""The review of a game."""

import asyncio
from collections.abc import Iterator
from functools import partial

from pan_lan.bots.review import moment_that_mattered, review, reviewer_of
from pan_lan.bots.solver.rule_sets import Unsolved
from pan_lan.engine.record import Record
from pan_lan.presentation.choices import Navigate, SeeAgain
from pan_lan.presentation.displays.review import Curve, ReviewDisplay
from pan_lan.presentation.language import _, explain
from pan_lan.presentation.page import Heading, Notice
from pan_lan.presentation.presenters.presenter import Presenter
from pan_lan.presentation.presenters.replay import ReplayPresenter, lines_up_to
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.presentation.text import Line, Section
from pan_lan.presentation.viewer import Viewer
from pan_lan.presentation.words import terms
from pan_lan.presentation.words.review import Remark, findings, story
from pan_lan.store.profile import player_name


def open_review(viewer: Viewer, record: Record, name: str | None = None) -> None:
    """It is worked out in slices, since this process may be hosting, or drawing every phone."""
    try:
        reviewer = reviewer_of(record)
    except Unsolved as why:
        viewer.notify(Notice(explain(why), "warning"))
        return
    asked_over = viewer.stack

    async def open_when_whole() -> None:
        while viewer.stack == asked_over:
            if reviewer.advance():
                # Plain mode may close it at once, which would look as if it had never opened.
                viewer.open(ReviewPresenter(viewer, record, name))
                return
            await asyncio.sleep(0)

    if viewer.is_script:
        # Its next line is already there, and must come after the review.
        viewer.open(ReviewPresenter(viewer, record, name))
    else:
        viewer.start(open_when_whole())


def whole_replay(viewer: Viewer, record: Record) -> ReplayPresenter:
    """From the deal, with the review a key away."""
    return ReplayPresenter(viewer, record, open_review=partial(open_review, viewer, record))


class ReviewPresenter(Presenter[SeeAgain]):
    shape = "controls"

    def __init__(self, viewer: Viewer, record: Record, name: str | None = None) -> None:
        """It speaks to the player of that name. With None, that is the owner of this profile."""
        super().__init__(viewer)
        self._record = record
        self._review = review(record)
        own_names = player_name(viewer.profile), *viewer.profile.preferences.played_as
        names = (each for each in (own_names if name is None else [name]) if each in record.players)
        self._seat = next(map(record.players.index, names), None)

    def _heading(self) -> Heading:
        return Heading(_("Review"))

    def _body(self) -> ReviewDisplay:
        record, reviewed, seat = self._record, self._review, self._seat
        by_seat = zip(record.players, zip(*reviewed.chances, strict=True), strict=True)
        return ReviewDisplay(
            _("Chance to win, move by move"),
            tuple(Curve(name, chances, terms.percent(chances[-1])) for name, chances in by_seat),
            moment_that_mattered(reviewed, seat),
            tuple(findings(record, reviewed)),
            Section(_("In short"), "\n".join(remark.sentence for remark in self._story())),
        )

    def _story(self) -> list[Remark]:
        return story(self._record, self._review, self._seat)

    def _caption(self, prompt: str) -> list[Line]:
        return [Line(prompt, "strong")]

    def _question(self) -> Question[SeeAgain]:
        options = [
            Option(remark.title, SeeAgain(remark.move, remark.sentence), stays=True)
            for remark in self._story()
            if remark.move is not None
        ]
        return Question(_("See it again in the replay:") if options else "", options)

    def _shortcuts(self) -> list[Option[SeeAgain]]:
        return [Option(_("Close"), Navigate.CLOSE, key="q")]

    def _carry_out(self, choice: SeeAgain) -> None:
        self.viewer.open(ReplayPresenter(self.viewer, self._record, choice))

    def _new_lines(self) -> Iterator[str]:
        display, history = self._body(), self._review.chances
        for remark in self._story():
            yield remark.sentence
            yield from (f"  {line}" for line in lines_up_to(self._record, remark.move or 0))
        yield display.title
        for number, chances in enumerate(history):
            if number == 0 or chances != history[number - 1]:
                shares = zip(self._record.players, map(terms.percent, chances), strict=True)
                yield f"  {number}. " + ", ".join(" ".join(share) for share in shares)
        for title, text in display.findings:
            yield title
            yield from (f"  {row}" for row in text.splitlines())
        self.close()
