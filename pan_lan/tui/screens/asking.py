"""A screen that asks a question: the keys and taps that every screen shares."""

from string import ascii_letters, digits
from typing import Final

from textual.binding import Binding
from textual.events import Key, Paste
from textual.screen import Screen

from pan_lan.presentation.page import Page
from pan_lan.presentation.text import Line, one_line
from pan_lan.presentation.viewer import Presentation, Viewer
from pan_lan.tui.drawing.sizes import NARROW
from pan_lan.tui.widgets.choices import Choices, Tapped

# The keys that an option may have, each with the name that Textual gives it.
OPTION_KEYS: Final = {
    **{key: key.lower() for key in ascii_letters + digits},
    **{
        "question_mark": "?",
        "plus": "+",
        "minus": "-",
        "less_than_sign": "<",
        "greater_than_sign": ">",
    },
    **{"left": "←", "right": "→", "home": "<", "end": ">"},
}


class Asking(Screen[None]):
    """Its bindings have priority, because only those are run in the order that keys came."""

    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("escape", "escape", "Go back, or open the menu", priority=True),
        *(
            Binding(name, f"use_key({key!r})", "Pick the option with this key", priority=True)
            for name, key in OPTION_KEYS.items()
        ),
    ]

    def __init__(self, viewer: Viewer, presentation: Presentation) -> None:
        super().__init__()
        self.viewer = viewer
        self.presentation = presentation
        self.page = presentation.page()
        self.choices = Choices()

    def draw(self, page: Page) -> None:
        """Bring every widget up to date."""
        raise NotImplementedError

    def redraw(self) -> None:
        before, self.page = self.page.asked, self.presentation.page()
        self.set_class(self.size.width < NARROW, "narrow")
        self.draw(self.page)
        asked = self.page.asked
        is_called = asked.serial != before.serial and asked.highlighted is not None
        if is_called or self.focused is None or self.focused.parent is self.choices:
            self.focus_first()

    def focus_first(self) -> None:
        self.set_focus(self.choices.picker, scroll_visible=False)

    def on_resize(self) -> None:
        self.redraw()

    @property
    def search_line(self) -> list[Line]:
        if (search := self.page.asked.search) is None:
            return []
        return [Line(f"> {search.text}_", "advice") if search.text else Line(search.label, "muted")]

    def search_with(self, event: Key | Paste) -> bool:
        """Tells whether it was taken. A space picks, until there is a name for it to be part of."""
        if (search := self.page.asked.search) is None:
            return False
        if isinstance(event, Paste):
            self.presentation.write(search.text + one_line(event.text))
        elif event.key == "backspace":
            self.presentation.write(search.text[:-1])
        elif event.is_printable and (typed := f"{search.text}{event.character}").strip():
            self.presentation.write(typed)
        else:
            return False
        return True

    def on_tapped(self, message: Tapped) -> None:
        if self.viewer.guard.lets_through("tap on a choice"):
            self.presentation.pick(message.place)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A key that no option has is left to the widget with the focus."""
        if action != "use_key":
            return True
        buttons = (*self.page.asked.buttons, *self.page.shortcuts, *self.page.unlisted)
        return any(button.key == parameters[0] for button in buttons)

    def action_use_key(self, key: str) -> None:
        self.focus_first()
        keys = [button.key for button in self.page.asked.buttons]
        if key in keys:
            self.presentation.pick(keys.index(key))
        else:
            self.presentation.press(key)

    def action_escape(self) -> None:
        self.presentation.escape()

    def action_pick(self) -> None:
        if (place := self.page.asked.highlighted) is not None:
            self.presentation.pick(place)

    def action_move(self, by: int) -> None:
        place, last = self.page.asked.highlighted, len(self.page.asked.buttons) - 1
        self.presentation.highlight(0 if place is None else max(0, min(place + by, last)))

    def action_move_down(self) -> None:
        self.action_move(1)
