"""An evening's results as a file, in format 1 of docs/results.md."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Final

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from pan_lan.engine.record_json import load_json
from pan_lan.protocol.limits import MOST_FINAL_GAMES, MOST_ROUNDS
from pan_lan.protocol.standings import Format
from pan_lan.protocol.text import clean_name
from pan_lan.runtime.console.shell import command, quoted
from pan_lan.runtime.problem import Problem
from pan_lan.store.folders import data_folder, save

FORMAT: Final = 1
LARGEST_RESULTS: Final = 1_000_000

Count = Annotated[int, Meta(ge=0, lt=10**9)]


class NotResults(Problem):
    """A file of another kind, as opposed to results that are damaged."""


class _AnyFormat(Struct):
    format: int


class ResultRow(Struct):
    place: Count
    name: str
    points: Count
    wins: Count
    games: Count
    rounds: Annotated[tuple[Count | None, ...], Meta(max_length=MOST_ROUNDS)] = ()
    finalist: bool = False
    few_games: bool = False
    tie: str | None = None
    """Any word, so that a tie-break of a later release does not spoil the file."""
    team: str | None = None
    final: Annotated[tuple[Count, ...], Meta(max_length=MOST_FINAL_GAMES)] = ()
    """The points of each game of a final that has several."""
    missed_the_final: bool = False

    def __post_init__(self) -> None:
        self.name = clean_name(self.name) or "?"
        self.team = clean_name(self.team or "") or None


class ResultAward(Struct):
    prize: str
    """Any word, so that a prize of a later release does not spoil the file."""
    name: str

    def __post_init__(self) -> None:
        self.name = clean_name(self.name) or "?"


class Results(Struct, kw_only=True):
    format: int = FORMAT
    evening: str
    """Its id."""
    epoch: Count | None = None
    revision: Annotated[int, Meta(ge=0)] | None = None
    """Both are the host's. They are None if it, or whoever wrote the file, kept no count."""
    host: str
    date: datetime
    """When this computer first had a result of it."""
    play: Format
    games: Count
    """Finished so far, at all tables."""
    final_games: Count = 1
    """How many a tournament's final was to have."""
    over: bool = False
    champion: str | None = None
    players: tuple[ResultRow, ...]
    awards: tuple[ResultAward, ...] = ()

    def __post_init__(self) -> None:
        self.host = clean_name(self.host)
        self.champion = self.champion and clean_name(self.champion)

    @property
    def moment(self) -> datetime:
        """The date, fit to compare. One that names no time zone is taken to be in ours."""
        return self.date.replace(tzinfo=self.date.tzinfo or datetime.now().astimezone().tzinfo)


def later_copy(one: Results, other: Results) -> Results:
    """Of two copies of an evening, the one that counts. It is `one` if nothing parts them."""
    if one.revision is None or other.revision is None:
        return max(one, other, key=lambda copy: (copy.over, copy.games, copy.revision is not None))
    return max(one, other, key=lambda copy: (copy.over, copy.epoch or 0, copy.revision, copy.games))


def true_copies(files: Mapping[Path, Results]) -> dict[Path, Results]:
    """The copy that counts of each evening, oldest evening first."""
    chosen: dict[str, Path] = {}
    # Revisions are compared first. Games and revisions can disagree, so the outcome would
    # otherwise depend on the order of the files.
    for path, copy in sorted(files.items(), key=lambda file: file[1].revision is None):
        best = files[chosen.setdefault(copy.evening, path)]
        if later_copy(best, copy) is not best:
            chosen[copy.evening] = path
    return {path: files[path] for path in sorted(chosen.values(), key=lambda p: files[p].moment)}


def agree(one: Results, other: Results) -> bool:
    """In all but their dates. A copy with no revision is held only to what 0.2.0 wrote."""
    if one.revision is None or other.revision is None:
        one, other = _as_0_2_0_wrote(one), _as_0_2_0_wrote(other)
    return one == replace(other, date=one.date)


def save_results(results: Results) -> Path:
    """One file an evening, so a resumed host, or two guests on one laptop, keep one copy."""
    path = data_folder("results", f"{results.date:%Y-%m-%d}-{results.evening}.json")
    if earlier := copy_of(results.evening):
        path, kept = earlier
        results = replace(results, date=kept.date)
        # A host may resume an evening that it had ended, and its file then follows the new games.
        is_the_same_host = kept.epoch is not None and results.epoch == kept.epoch
        plays_on = is_the_same_host and results.games > kept.games
        if results == kept or not (plays_on or later_copy(results, kept) is results):
            return path
    save(path, msgspec.json.format(msgspec.json.encode(results)).decode() + "\n")
    return path


def read_results(path: Path) -> Results:
    try:
        with path.expanduser().open("rb") as file:
            data = file.read(LARGEST_RESULTS + 1)
    except OSError as why:
        raise Problem(
            "This file cannot be read ({why}). Check its name.", why=why.strerror
        ) from why
    if len(data) > LARGEST_RESULTS:
        raise Problem("This file is over 1 MB, so it is no evening's results. Check its name.")
    if _is_an_export(data):
        raise NotResults("This is an export, not an evening's own results. Name the original file.")
    try:
        document = load_json(data)
        _check_the_kind(document, path)
        results = msgspec.convert(document, Results, strict=False)
    except (ValueError, RecursionError, msgspec.ValidationError) as why:
        raise Problem(
            "These results are damaged ({why}). Ask someone who was there for their copy.", why=why
        ) from why
    results.players = tuple(sorted(results.players, key=lambda score: score.place))
    return results


def json_files(folder: Path) -> list[Path]:
    """Less the hidden ones, such as those that macOS leaves on a memory stick."""
    paths = sorted(folder.glob("*.[jJ][sS][oO][nN]"))
    return [path for path in paths if path.is_file() and not path.name.startswith(".")]


def past_evenings() -> list[Path]:
    """The saved results, newest first by the date inside them, and each evening once.

    A damaged file is placed by when it was written, so that no older evening passes for the last.
    """
    files, moments = {}, {}
    stats = {path: path.stat() for path in json_files(data_folder("results"))}
    for path, stat in stats.items():
        try:
            files[path] = _read_once(path, stat.st_mtime_ns, stat.st_size, stat.st_ino)
        except NotResults:
            continue
        except Problem:
            moments[path] = datetime.fromtimestamp(stat.st_mtime, UTC)
    moments |= {path: copy.moment for path, copy in true_copies(files).items()}
    return sorted(moments, key=lambda p: (moments[p], stats[p].st_mtime_ns), reverse=True)


def copy_of(evening_id: str) -> tuple[Path, Results] | None:
    files = {}
    for path in sorted(data_folder("results").glob(f"*-{evening_id}.json")):
        with suppress(Problem):
            files[path] = read_results(path)
    return next(iter(true_copies(files).items()), None)


# The list of past evenings is built again at every key press.
@lru_cache(maxsize=1024)
def _read_once(path: Path, *version: int) -> Results:
    return read_results(path)


def _as_0_2_0_wrote(copy: Results) -> Results:
    """Its guests also kept the first name that they heard for the host."""
    players = tuple(
        ResultRow(row.place, row.name, row.points, row.wins, row.games, row.rounds, row.finalist)
        for row in copy.players
    )
    unknown = {"epoch": None, "revision": None, "awards": (), "final_games": 1}
    return replace(copy, host="", players=players, **unknown)


def _is_an_export(data: bytes) -> bool:
    """`results -o` writes an object a line, which is no JSON document and is not damaged."""
    with suppress(ValueError, RecursionError):
        first = load_json(data.partition(b"\n")[0])
        return isinstance(first, dict) and "place" in first
    return False


def _check_the_kind(document: object, path: Path) -> None:
    if isinstance(document, dict) and "moves" in document:
        raise NotResults(
            "This is one game's record, not an evening's results. Use {command}.",
            command=command(quoted(["replay", str(path)])),
        )
    if not isinstance(document, dict) or not {"format", "evening"} <= document.keys():
        raise NotResults("This is no results file of pan-lan. Look in the data folder's results.")
    if msgspec.convert(document, _AnyFormat, strict=False).format > FORMAT:
        raise Problem("These results are from a newer pan-lan. Upgrade to read them.")
