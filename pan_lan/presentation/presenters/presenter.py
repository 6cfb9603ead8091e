"""What all presenters share: keeping the player's place in a question, and taking their pick."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, TypeVar

from pan_lan.presentation.choices import Navigate, Prefer
from pan_lan.presentation.displays.cards import face
from pan_lan.presentation.language import _
from pan_lan.presentation.page import Asked, Body, Button, Heading, Page, Search, Shape
from pan_lan.presentation.questions.cursor import Cursor
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.presentation.text import Line
from pan_lan.presentation.viewer import Viewer

C = TypeVar("C")


class Presenter(ABC, Generic[C]):
    """A `Presentation` whose own choices are `C`. The underscored methods make each page."""

    shape: Shape = "tiles"

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self._cursor: Cursor[C] = Cursor()
        self._by_key: dict[str, Option[C]] = {}

    def page(self) -> Page:
        with self.viewer.voice.speaking():
            cursor = self._cursor
            cursor.ask(self._question())
            shortcuts, unlisted = self._shortcuts(), self._unlisted()
            self._by_key = {option.key: option for option in (*shortcuts, *unlisted)}
            asked = Asked(
                cursor.question.prompt,
                _buttons(cursor.question.options),
                cursor.index,
                self.shape,
                cursor.serial,
                cursor.is_nested,
                self._decision(),
                None
                if cursor.search is None
                else Search(_("Type a name to find it"), cursor.search),
                cursor.question.is_secret,
            )
            caption = tuple(line for line in self._caption(asked.prompt) if line.text)
            return Page(
                self._heading(),
                self._body(),
                caption,
                asked,
                _buttons(shortcuts),
                _buttons(unlisted),
            )

    def read_out(self) -> list[str]:
        with self.viewer.voice.speaking():
            return [line for line in self._new_lines() if line]

    def highlight(self, place: int) -> None:
        self._cursor.highlight(place)
        self.viewer.redraw()

    def pick(self, place: int) -> None:
        with self._acting():
            self._take(self._cursor.choose(place))

    def press(self, key: str) -> None:
        with self._acting():
            self._take(self._by_key.get(key))

    def write(self, text: str) -> None:
        with self._acting():
            self._cursor.narrow(text)

    def escape(self) -> None:
        with self._acting():
            if self._cursor.is_nested:
                self._cursor.back()
            else:
                self._escape()

    def stir(self) -> None:
        """Few pages care whether anyone is there."""

    def run_out_of_input(self) -> None:
        self.close()

    async def run(self) -> None:
        """Most pages change only when something is picked."""

    def close(self) -> None:
        self.viewer.close(self)

    @abstractmethod
    def _body(self) -> Body: ...

    @abstractmethod
    def _question(self) -> Question[C]: ...

    @abstractmethod
    def _carry_out(self, choice: C) -> None: ...

    def _heading(self) -> Heading:
        return Heading()

    def _caption(self, prompt: str) -> Iterable[Line]:
        return ()

    def _shortcuts(self) -> Sequence[Option[C]]:
        return ()

    def _unlisted(self) -> Sequence[Option[C]]:
        return ()

    def _decision(self) -> Hashable:
        return None

    def _new_lines(self) -> Iterable[str]:
        return ()

    def _escape(self) -> None:
        self.close()

    @contextmanager
    def _acting(self) -> Iterator[None]:
        """A key that opens or closes a page is still held when the next one shows."""
        stack = self.viewer.stack
        with self.viewer.voice.speaking():
            yield
        if self.viewer.stack != stack:
            self.viewer.guard.arm()
        self.viewer.redraw()

    def _take(self, option: Option[C] | None) -> None:
        # A pick can be on its way while another page opens in front, or this one closes.
        if option is None or option.choice is None or self.viewer.stack[-1:] != [self]:
            return
        choice = option.choice
        if not option.stays:
            self.viewer.guard.arm()
        if isinstance(choice, Prefer):
            self.viewer.prefer(choice)
        elif not isinstance(choice, Navigate):
            self._carry_out(choice)
        elif choice is Navigate.BACK:
            self._cursor.back()
        else:
            self.close()


def _buttons(options: Sequence[Option[C]]) -> tuple[Button, ...]:
    return tuple(
        Button(o.title, o.details, o.key, face(o.card) if o.card else None, o.available, o.minor)
        for o in options
    )
