"""The keys of the players on this computer. Each running client holds one, under a lock."""

import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Annotated, Literal

from filelock import BaseFileLock, FileLock, Timeout
from msgspec import Meta

from pan_lan.protocol.text import clean_name, lookalike
from pan_lan.runtime.console.terminal import terminal_name
from pan_lan.store.folders import data_folder
from pan_lan.store.preferences import Stored
from pan_lan.store.profile import Profile, player_name

Kind = Literal["player", "watcher", "bot"]


@dataclass(frozen=True)
class Identity:
    secret: bytes = field(repr=False)
    name: str
    is_bot: bool = False
    laptop: bytes = field(default=b"", repr=False)
    """Shared by the people of this computer, so that a host can tell a player who watches."""
    keep_name: Callable[[str], None] = field(default=lambda name: None, compare=False, repr=False)
    """Stores a new name, so that it finds this key next time."""
    shares_with: bytes = field(default=b"", repr=False)
    """The secret of whoever brought this person in on their own device."""


class _KeyFile(Stored):
    key: Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
    name: str = ""
    terminal: str = ""


@contextmanager
def claim_identity(
    profile: Profile, name: str | None, kind: Kind = "player", secret: bytes | None = None
) -> Iterator[Identity]:
    """The identity that this client had before a restart, or a new one if others hold them all.

    A name that is given finds its own key. Otherwise this terminal's is taken, or the latest.
    `secret` is that of a free identity which is to go by this name from now on.
    """
    wanted, folder = clean_name(name or ""), data_folder("keys")
    usual = player_name(profile, wanted) if kind == "player" else player_name(profile)
    stored, path, laptop = _KeyFile(secrets.token_hex(32), wanted or usual), None, b""

    def keep_name(new: str) -> None:
        # Someone who has borrowed the laptop renames themselves, and not its owner.
        if kind == "player" and profile.preferences.name in ("", stored.name):
            profile.change(name=new)
        stored.name = new
        if path:
            profile.save(path, stored)

    with ExitStack() as held:
        with profile.minding_the_disk(folder), _choosing():
            choices = _choices(profile, kind, wanted, secret)
            path, known = next(choice for choice in choices if _lock(choice[0], held))
            if known:
                stored = _KeyFile(known.key, wanted or clean_name(known.name) or stored.name)
            stored.terminal = terminal_name()
            profile.save(path, stored)
            laptop = b"" if kind == "bot" else _laptop(profile)
        yield Identity(bytes.fromhex(stored.key), stored.name, kind == "bot", laptop, keep_name)


def free_identities(profile: Profile, kind: Kind = "player") -> list[Identity]:
    """The players of this computer whom no running client holds, latest first."""
    with suppress(OSError), _choosing(), ExitStack() as held:
        free = (stored for path, stored in _known(profile, kind) if _lock(path, held))
        return [Identity(bytes.fromhex(stored.key), clean_name(stored.name)) for stored in free]
    return []


def _choosing() -> BaseFileLock:
    """Clients that start together take turns, so that two cannot pick the same new file."""
    folder = data_folder("keys")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return FileLock(folder / "choosing.lock")


def _choices(
    profile: Profile, kind: Kind, name: str, secret: bytes | None
) -> Iterator[tuple[Path, _KeyFile | None]]:
    known, terminal = _known(profile, kind), terminal_name()
    yield from ((path, stored) for path, stored in known if bytes.fromhex(stored.key) == secret)
    if name:
        known = [(p, s) for p, s in known if not s.name or lookalike(s.name) == lookalike(name)]
    yield from sorted(known, key=lambda choice: choice[1].terminal != terminal)
    fresh = (data_folder("keys", f"{kind}-{number}.json") for number in count(1))
    yield from ((path, None) for path in fresh if not path.exists())


def _known(profile: Profile, kind: Kind) -> list[tuple[Path, _KeyFile]]:
    paths = data_folder("keys").glob(f"{kind}-*.json")
    latest_first = sorted(paths, key=lambda path: -path.stat().st_mtime_ns)
    return [(path, stored) for path in latest_first if (stored := _read(profile, path))]


def _laptop(profile: Profile) -> bytes:
    path = data_folder("keys", "laptop.json")
    stored = _read(profile, path)
    if stored is None:
        profile.save(path, stored := _KeyFile(secrets.token_hex(32)))
    return bytes.fromhex(stored.key)


def _read(profile: Profile, path: Path) -> _KeyFile | None:
    """A damaged file is set aside, but a key that can still be read in it is kept."""
    found = None
    with suppress(OSError):
        found = re.search(rb"[0-9a-f]{64}", path.read_bytes().replace(b"\0", b""))
    stored = profile.load(path, _KeyFile)
    if stored is None and found:
        stored = _KeyFile(found[0].decode())
        profile.save(path, stored)
    return stored


def _lock(path: Path, held: ExitStack) -> bool:
    try:
        held.enter_context(FileLock(path.with_suffix(".lock"), timeout=0))
    except Timeout:
        return False
    return True
