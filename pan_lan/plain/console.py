"""Printing lines and numbered choices."""

import shutil
import sys

from pan_lan.presentation.ascii import spelt_in
from pan_lan.presentation.language import _
from pan_lan.presentation.page import Bell, Button, Notice, Page, TextBox
from pan_lan.presentation.words.terms import labelled
from pan_lan.store.profile import Profile


class Console:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._listed: object = None

    def say(self, *lines: str) -> None:
        encoding = "ascii" if self._profile.preferences.ascii_only else sys.stdout.encoding
        for text in filter(None, lines):
            print(spelt_in(encoding or "utf-8", text), flush=True)

    def tell(self, notice: Notice | Bell) -> None:
        if isinstance(notice, Bell):
            print(end="\a", flush=True)
        else:
            self.say(notice.text)

    def ask(self, page: Page) -> None:
        """List the choices, unless they are the ones already listed."""
        lines = _listing(page)
        if self._listed != (listed := (page.asked.serial, lines)):
            self._listed = listed
            self.say(*lines)

    def scroll_out_of_sight(self) -> None:
        """With empty lines, since a screen reader or a dumb terminal obeys no code to erase."""
        print("\n" * shutil.get_terminal_size().lines, flush=True)

    def forget_the_listing(self) -> None:
        self._listed = None


def _listing(page: Page) -> list[str]:
    asked = page.asked
    if isinstance(page.body, TextBox):
        return [asked.prompt]
    if not any(button.available for button in asked.buttons):
        return []
    lines = [asked.prompt]
    for place, button in enumerate(asked.buttons):
        default = f" [{_('Enter')}]" if place == asked.highlighted else ""
        lines.append(f"  {place + 1}. {_spelled_out(button)}{default}")
    if asked.search:
        lines.append(f"{asked.search.label}.")
    return lines


def _spelled_out(button: Button) -> str:
    if card := button.card:
        return _("{animal}, worth {card}").format(animal=card.animal, card=card.value)
    notes = [*button.details, *([] if button.available else [_("not possible")])]
    return labelled(button.title, ", ".join(notes)) if notes else button.title
