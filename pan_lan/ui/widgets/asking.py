"""A screen that asks a question: the keys and taps that every screen shares."""

from typing import TYPE_CHECKING, Final, TypeVar, cast

from textual import events
from textual.screen import Screen

from pan_lan.ui.key_guard import KeyGuard
from pan_lan.ui.questions.preferences import Prefer
from pan_lan.ui.widgets.choices import Bar, Choices

if TYPE_CHECKING:
    from pan_lan.ui.app import PanLan

T = TypeVar("T")

# Under this many columns, what would sit side by side is stacked.
NARROW: Final = 70
WIDE: Final = 110


class Asking(Screen[T]):
    AUTO_FOCUS = ""

    def __init__(self, as_list: bool = False) -> None:
        super().__init__()
        self.choices = Choices("choices", as_list)
        self.bar = Bar()

    @property
    def pan_lan(self) -> "PanLan":
        return cast("PanLan", self.app)

    @property
    def guard(self) -> KeyGuard:
        """One for the whole app, since a key stays held when a screen opens or closes."""
        return self.pan_lan.guard

    def redraw(self) -> None:
        """Bring every widget up to date with the screen's state."""
        raise NotImplementedError

    def act(self, action: object) -> None:
        """Carry out what was chosen."""
        raise NotImplementedError

    def escape(self) -> None:
        self.dismiss()

    def on_resize(self) -> None:
        self.set_class(self.size.width < NARROW, "narrow")
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        if self.guard.lets_through(event.key) and self.is_active:
            self.press(event.key, (event.character or "").lower())

    def on_choices_tapped(self, tap: Choices.Tapped) -> None:
        if self.guard.lets_through(f"tap {tap.choices.id}") and self.is_active:
            self._choose(tap.choices, tap.index)

    def press(self, key: str, character: str) -> None:
        active = self.bar if self.bar.active else self.choices
        if key in ("enter", "space"):
            self._choose(active, active.cursor.index)
        elif key in ("left", "right", "up", "down", "tab"):
            self._move(active, key)
        elif key == "escape" and self.choices.cursor.is_nested:
            self.choices.cursor.back()
            self.redraw()
        elif key == "escape":
            self.escape()
        elif character:
            for choices in (self.choices, self.bar):
                keys = [option.key for option in choices.cursor.question.options]
                if character in keys:
                    self._choose(choices, keys.index(character))
                    return

    def focus_on(self, choices: Choices) -> None:
        for each in (self.choices, self.bar):
            each.active = each is choices
            each.repaint()

    def _move(self, active: Choices, key: str) -> None:
        has_bar = bool(self.bar.cursor.question.options)
        if active is self.bar and key in ("up", "tab"):
            active = self.choices
        elif active is self.choices and key == "tab" and has_bar:
            active = self.bar
        elif key == "down" and active is self.choices and has_bar:
            if self.choices.is_one_row or not active.cursor.move(1):
                active = self.bar
        else:
            active.cursor.move(-1 if key in ("left", "up") else 1)
        self.focus_on(active)

    def _choose(self, choices: Choices, index: int | None) -> None:
        action = choices.cursor.choose(index)
        self.focus_on(self.choices)
        if isinstance(action, Prefer):
            self.pan_lan.prefer(action)
        elif action is not None:
            self.act(action)
            if not self.is_active:
                self.guard.arm()
        if self.is_attached:
            self.redraw()
