"""What a player chose to keep: their name, how things look, and where they have been."""

import getpass
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Final, TypeVar

import msgspec

from pan_lan.engine.record_json import load_json
from pan_lan.protocol.text import clean_name
from pan_lan.runtime.problem import Problem
from pan_lan.store.folders import data_folder, write_whole
from pan_lan.store.preferences import FORMAT, Preferences, Stored, tidied, understood
from pan_lan.store.tally import SoloTally

RECENT_ADDRESSES: Final = 5
RECENT_NAMES: Final = 10
_PREFERENCES = "preferences.json"
_TALLY = "tally.json"
_LARGEST_FILE = 100_000


S = TypeVar("S", bound=Stored)


def chosen_language() -> str:
    """A glance at the preferences that leaves a damaged file for `Profile` to report."""
    with suppress(OSError, ValueError, RecursionError, msgspec.ValidationError):
        return _read(data_folder(_PREFERENCES), Preferences)[0].language
    return ""


def _read(path: Path, kind: type[S]) -> tuple[S, list[str]]:
    """Also the preferences whose values made no sense."""
    with path.open("rb") as file:
        data = file.read(_LARGEST_FILE)
    document, ignored = load_json(tidied(data) if kind is Preferences else data), list[str]()
    if kind is Preferences and isinstance(document, dict):
        document, ignored = understood(document)
    return msgspec.convert(document, kind), ignored


class Profile:
    """Preferences that save themselves. Trouble with the disk is a notice, never a stop."""

    def __init__(self, path: Path | None) -> None:
        """Without a path nothing is read or written: that is how a guest in a browser plays."""
        self.notices: list[Problem] = []
        self._path = path
        self.preferences = (path and self.load(path, Preferences)) or Preferences()

    @classmethod
    def open(cls) -> "Profile":
        return cls(data_folder(_PREFERENCES))

    def change(self, **changes: object) -> None:
        self.preferences = msgspec.structs.replace(self.preferences, **changes)
        if self._path:
            self.save(self._path, self.preferences)

    def remember(self, address: str) -> None:
        others = (other for other in self.preferences.recent if other != address)
        self.change(recent=[address, *others][:RECENT_ADDRESSES])

    def remember_playing_as(self, name: str) -> None:
        if self.preferences.played_as[:1] != [name]:
            others = (other for other in self.preferences.played_as if other != name)
            self.change(played_as=[name, *others][:RECENT_NAMES])

    @cached_property
    def tally(self) -> SoloTally:
        return (self._path and self.load(self._path.with_name(_TALLY), SoloTally)) or SoloTally()

    def count_a_solo_game(self, level: str, is_won: bool) -> None:
        # Another terminal may have counted some meanwhile.
        saved = self._path and self.load(self._path.with_name(_TALLY), SoloTally)
        self.tally = (saved or self.tally).with_a_game(level, is_won)
        if self._path:
            self.save(self._path.with_name(_TALLY), self.tally)

    def load(self, path: Path, kind: type[S]) -> S | None:
        try:
            stored, ignored = _read(path, kind)
            if stored.format == FORMAT:
                self.notices += (_bad_value(path, name) for name in ignored)
                return stored
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError, RecursionError, msgspec.ValidationError):
            pass
        self._set_aside(path)
        return None

    def save(self, path: Path, stored: Stored) -> None:
        with self.minding_the_disk(path):
            write_whole(path, msgspec.json.format(msgspec.json.encode(stored)).decode() + "\n")

    @contextmanager
    def minding_the_disk(self, path: Path) -> Iterator[None]:
        try:
            yield
        except OSError as why:
            notice = Problem(
                "Cannot save {path} ({why}). You can play, but it will not be remembered.",
                path=path,
                why=why.strerror,
            )
            self.notices.append(notice)

    def _set_aside(self, path: Path) -> None:
        names = (path.with_name(f"{path.name}.damaged-{n}") for n in count(1))
        aside = next(name for name in names if not name.exists())
        with suppress(OSError):
            path.rename(aside)
            self.notices.append(
                Problem(
                    "A settings file was damaged or too new, so it was set aside as {path}.",
                    path=aside,
                )
            )


def _bad_value(path: Path, name: str) -> Problem:
    return Problem(
        'The value of "{name}" in {path} was not understood. Set it again in Preferences.',
        name=name,
        path=path,
    )


def player_name(profile: Profile, typed: str | None = None) -> str:
    """The name typed; else the one saved; else the login.

    Only the first name to be typed is saved, since a later one may be a borrower's.
    """
    name, saved = clean_name(typed or ""), clean_name(profile.preferences.name)
    if name and not saved:
        profile.change(name=name)
    if name or saved:
        return name or saved
    try:
        return clean_name(getpass.getuser()).capitalize()
    except (OSError, KeyError):
        return "?"
