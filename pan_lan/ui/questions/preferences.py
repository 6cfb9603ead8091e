"""How the game looks and sounds for one player."""

from typing import NamedTuple

from pan_lan.store.profile import Preferences, Profile
from pan_lan.ui.language import LANGUAGES, _, speak, spoken
from pan_lan.ui.questions.question import Option, Question
from pan_lan.ui.words.terms import switch


class Prefer(NamedTuple):
    preference: str
    value: object

    def apply(self, profile: Profile) -> None:
        profile.change(**{self.preference: self.value})
        if self.preference == "language":
            speak(profile.preferences.language)


def preferences_option(now: Preferences) -> Option:
    return Option(_("Preferences"), then=lambda: _preferences(now))


def _preferences(now: Preferences) -> Question:
    def option(title: str, shown: str, preference: str, value: object) -> Option:
        return Option(title, Prefer(preference, value), (shown,), stays=True)

    def toggle(title: str, preference: str) -> Option:
        on = getattr(now, preference)
        return option(title, switch(on), preference, not on)

    codes, language, dark = list(LANGUAGES), spoken(), now.theme == "dark"
    other_language = codes[(codes.index(language) + 1) % len(codes)]
    options = [
        option(_("Language"), LANGUAGES[language], "language", other_language),
        option(_("Theme"), _("dark") if dark else _("light"), "theme", "light" if dark else "dark"),
        toggle(_("Bell on your turn"), "bell"),
        toggle(_("Reduced motion"), "reduced_motion"),
        toggle(_("ASCII only"), "ascii_only"),
        toggle(_("Hints in solo play"), "hints"),
    ]
    return Question(_("Preferences"), options)
