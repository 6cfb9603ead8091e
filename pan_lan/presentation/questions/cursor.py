"""A player's way through a question, and the questions that follow from its options."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final, Generic, TypeVar

from pan_lan.presentation.choices import Navigate
from pan_lan.presentation.language import _, current_voice
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.protocol.text import LONGEST_NAME, lookalike

LONGEST_UNSEARCHED: Final = 8

C = TypeVar("C")


class Cursor(Generic[C]):
    def __init__(self) -> None:
        self.question: Question[C] = Question()
        self.index: int | None = None
        self.serial = 0
        """Rises with each new question."""
        self.search: str | None = None
        """What has been typed to narrow the question down. None if it is no long list of people."""
        self._root: Question[C] = Question()
        self._language = ""
        self._path: list[tuple[int, Option[C]]] = []
        self._was_moved = False

    @property
    def is_nested(self) -> bool:
        return bool(self._path)

    def ask(self, root: Question[C]) -> None:
        """Put a question, or renew the one that is open."""
        is_new = root.topic != self._root.topic or bool(root.options and not self._root.options)
        self._root, before, depth = root, self.question, len(self._path)
        if is_new:
            self.serial += 1
            self._path.clear()
            self._was_moved, self.search = False, None
        is_retitled = self._language != current_voice().language
        self._descend()
        is_led = before.default_leads and not self._was_moved
        if is_new or is_led or len(self._path) != depth:
            self.index = self.question.first_highlight
        elif not (is_retitled and len(before.options) == len(self.question.options)):
            self._follow(before)

    def narrow(self, typed: str) -> None:
        if self.search is not None:
            self.search = typed[:LONGEST_NAME]
            self._descend()
            self.index = 0 if typed else self.question.first_highlight

    def highlight(self, index: int) -> None:
        if 0 <= index < len(self.question.options):
            self.index, self._was_moved = index, True

    def choose(self, index: int) -> Option[C] | None:
        """The option to carry out, unless it leads to another question or is not available."""
        if not 0 <= index < len(self.question.options):
            return None
        option = self.question.options[index]
        if option.available or self.index is not None:
            self.highlight(index)
        if option.then:
            self._path.append((index, option))
            self.search = None
            self._descend()
            self.index = self.question.first_highlight
            return None
        if option.available and not option.stays and self._path:
            self._path.clear()
            self.question, self.index, self.search = self._root, self._root.first_highlight, None
        return option if option.available else None

    def back(self) -> None:
        (index, option), self.search = self._path.pop(), None
        self._descend()
        place = _place_of(option, index, self.question.options)
        self.index = self.question.first_highlight if place is None else place

    def _descend(self) -> None:
        self._follow_the_path()
        question = self.question
        is_long = question.lists_people and len(question.options) > LONGEST_UNSEARCHED
        self.search = self.search or ("" if is_long else None)
        if wanted := lookalike(self.search or ""):
            found = [
                option
                for option in question.options
                if wanted in lookalike(option.title) or isinstance(option.choice, Navigate)
            ]
            self.question = replace(question, options=found, default=0)

    def _follow_the_path(self) -> None:
        """Follow the path again: an option that is gone must not pass its place to another."""
        self.question, language = self._root, current_voice().language
        retitled, self._language = self._language != language, language
        for depth, (index, option) in enumerate(self._path):
            options = self.question.options
            is_in_place = retitled and index < len(options)
            place = index if is_in_place else _place_of(option, index, options)
            if place is None or (then := options[place].then) is None:
                del self._path[depth:]
                self.search = None
                return
            self._path[depth] = place, options[place]
            asked = then()
            back: Option[C] = Option(asked.way_out or _("Back"), Navigate.BACK, stays=True)
            self.question = replace(asked, options=[*asked.options, back])

    def _follow(self, before: Question[C]) -> None:
        """Stay on the same option when others come and go around it."""
        if self.index is None:
            return
        options, index = self.question.options, self.index
        if (place := _place_of(before.options[index], index, options)) is not None:
            self.index = place
        elif _titles_around(index, options) != _titles_around(index, before.options):
            self.index = self.question.first_highlight


def _place_of(held: Option[C], index: int, options: Sequence[Option[C]]) -> int | None:
    """Two options can share a title, and a switch changes its title but keeps its key."""

    def likeness(place: int) -> tuple[bool, bool, bool, bool]:
        option = options[place]
        return (
            option.title == held.title,
            held.key != "" and option.key == held.key,
            held.choice is not None and option.choice == held.choice,
            place == index,
        )

    alike = (place for place in range(len(options)) if any(likeness(place)[:3]))
    return max(alike, key=likeness, default=None)


def _titles_around(index: int, options: Sequence[Option[C]]) -> list[str]:
    """If these are unchanged, the option at that place has only been given another title."""
    return ["" if place == index else option.title for place, option in enumerate(options)]
