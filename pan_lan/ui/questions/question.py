"""A question, its options, and a player's way through the questions that follow from them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pan_lan.engine.cards import Card
from pan_lan.ui.language import _, spoken

BACK = "back"


class Option(NamedTuple):
    title: str
    action: object = None
    details: tuple[str, ...] = ()
    key: str = ""
    card: Card | None = None
    then: Callable[[], "Question"] | None = None
    """Choosing this asks another question in place of doing anything."""
    stays: bool = False
    """Choosing this leaves the question open, as a setting does."""

    @property
    def available(self) -> bool:
        return self.action is not None or self.then is not None


class Question(NamedTuple):
    prompt: str = ""
    options: Sequence[Option] = ()
    default: int | None = 0
    """What Enter alone chooses."""
    topic: object = None
    """A question with another topic is a new one, and starts again from its default."""

    @property
    def first_highlight(self) -> int | None:
        return self.default if self.options else None


def confirm(prompt: str, title: str, action: object) -> Callable[[], Question]:
    """A question whose default is to go back."""
    return lambda: Question(prompt, [Option(title, action)], default=1)


class Cursor:
    def __init__(self) -> None:
        self.question = Question()
        self.index: int | None = None
        self._root = Question()
        self._language = spoken()
        self._path: list[tuple[int, str]] = []

    @property
    def is_nested(self) -> bool:
        return bool(self._path)

    def ask(self, root: Question) -> bool:
        """Put a question, or renew the one that is open. Says whether it is a new one."""
        is_new = root.topic != self._root.topic or not self._root.options
        self._root, before, depth = root, self.question, len(self._path)
        if is_new:
            self._path.clear()
        self._descend()
        if is_new or len(self._path) != depth:
            self.index = self.question.first_highlight
        else:
            self._follow(before)
        return is_new

    def move(self, by: int) -> bool:
        """Says whether there was anywhere to go."""
        target = 0 if self.index is None else self.index + by
        if not 0 <= target < len(self.question.options):
            return False
        self.index = target
        return True

    def choose(self, index: int | None) -> object:
        """The action chosen, if this choice ends in one."""
        if index is None or index >= len(self.question.options):
            return None
        option = self.question.options[index]
        if option.available or self.index is not None:
            self.index = index
        if option.action == BACK:
            self.back()
            return None
        if option.then:
            self._path.append((index, option.title))
            self._descend()
            self.index = self.question.first_highlight
        elif option.available and not option.stays and self._path:
            self._path.clear()
            self.question, self.index = self._root, self._root.first_highlight
        return option.action

    def back(self) -> None:
        index = self._path.pop()[0]
        self._descend()
        self.index = index if index < len(self.question.options) else self.question.first_highlight

    def _descend(self) -> None:
        """Follow the path by titles: an option that is gone must not pass its place to another."""
        self.question = self._root
        retitled, self._language = self._language != spoken(), spoken()
        for depth, (index, title) in enumerate(self._path):
            options = self.question.options
            at_place = options[index : index + 1]
            same = at_place if retitled else [o for o in [*at_place, *options] if o.title == title]
            if not same or same[0].then is None:
                del self._path[depth:]
                return
            self._path[depth] = index, same[0].title
            asked = same[0].then()
            self.question = asked._replace(options=[*asked.options, Option(_("Back"), BACK)])

    def _follow(self, before: Question) -> None:
        """Stay on the same option when others come and go around it."""
        if self.index is None:
            return
        titles, held = (
            [option.title for option in self.question.options],
            before.options[self.index],
        )
        if titles[self.index : self.index + 1] == [held.title]:
            return
        if held.title in titles:
            self.index = titles.index(held.title)
        elif len(titles) != len(before.options):
            self.index = self.question.first_highlight
