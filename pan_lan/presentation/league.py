"""Several evenings added up, and what could make the sum wrong."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from pan_lan.presentation.teams import TeamRow, ranked_teams
from pan_lan.protocol.text import keystrokes, lookalike
from pan_lan.runtime.console.shell import quoted
from pan_lan.runtime.problem import Problem
from pan_lan.store.results import ResultRow, Results, agree, true_copies

Aliases = Sequence[tuple[str, str]]
"""In each pair, the first name counts as the second."""


class LeagueRow(ResultRow):
    """Its `rounds` are the league's evenings, and its `team` is the latest that they played for."""

    titles: int = 0


def league(evenings: Sequence[Results], same: Aliases = ()) -> list[LeagueRow]:
    """Best first, by points and then wins."""
    name_of = _league_names(_people(evenings), same)
    rows: dict[str, list[list[ResultRow]]] = defaultdict(lambda: [[] for _ in evenings])
    for number, evening in enumerate(evenings):
        for row in evening.players:
            rows[name_of(row.name)][number].append(row)
    totals = [_total(name, by_evening, evenings) for name, by_evening in rows.items()]
    totals.sort(key=lambda score: (-score.points, -score.wins, keystrokes(score.name)))
    places: dict[tuple[int, int], int] = {}
    for place, score in enumerate(totals, 1):
        score.place = places.setdefault((score.points, score.wins), place)
    return totals


def team_league(evenings: Sequence[Results], same: Aliases = ()) -> list[TeamRow]:
    """Points count for the team that their player had on the night."""
    name_of = _league_names(_teams(evenings), same)
    return ranked_teams((name_of(r.team), r) for e in evenings for r in e.players if r.team)


def doubts(files: Mapping[Path, Results], same: Aliases, of_teams: bool) -> Iterator[Problem]:
    """What whoever gathered these files should check. None of it stops the league."""
    counted = true_copies(files)
    yield from _rival_copies(files, counted)
    if len(counted) > 1:
        yield from _namesakes(counted)
        names_in = _teams if of_teams else _people
        yield from _doubtful_names(names_in(counted.values()), same)
    elif same:
        yield Problem("--same changes nothing here, because a league needs two evenings or more.")


def _people(evenings: Iterable[Results]) -> list[str]:
    return [row.name for evening in evenings for row in evening.players]


def _teams(evenings: Iterable[Results]) -> list[str]:
    return [row.team for evening in evenings for row in evening.players if row.team]


def _total(
    name: str, by_evening: Sequence[Sequence[ResultRow]], evenings: Sequence[Results]
) -> LeagueRow:
    played = [row for rows in by_evening for row in rows]
    finished = (rows for rows, evening in zip(by_evening, evenings, strict=True) if evening.over)
    return LeagueRow(
        0,
        name,
        points=sum(row.points for row in played),
        wins=sum(row.wins for row in played),
        games=sum(row.games for row in played),
        rounds=tuple(sum(row.points for row in rows) if rows else None for rows in by_evening),
        team=next((row.team for row in reversed(played) if row.team), None),
        titles=sum(any(row.place == 1 for row in rows) for rows in finished),
    )


def _league_names(names: Sequence[str], same: Aliases) -> Callable[[str], str]:
    """Gives the name that a row counts under, as it was last spelt."""
    spelt = {keystrokes(name): name for name in (*(second for _, second in same), *names)}
    counts_as: dict[str, str] = {}

    def person(name: str) -> str:
        key = keystrokes(name)
        while key in counts_as:
            key = counts_as[key]
        return key

    for first, second in same:
        # Joining only those who are still apart keeps "A=B" with "B=A" from making a loop.
        if person(first) != person(second):
            counts_as[person(first)] = person(second)
    return lambda name: spelt[person(name)]


def _rival_copies(
    files: Mapping[Path, Results], counted: Mapping[Path, Results]
) -> Iterator[Problem]:
    for path, true in counted.items():
        for other, copy in files.items():
            if copy.evening == true.evening and copy.over and not agree(copy, true):
                yield Problem(
                    "{counted} and {other} are finished copies of one evening, and they disagree. "
                    "The first one counts. If it is the wrong one, leave it out.",
                    counted=path,
                    other=other,
                )


def _namesakes(counted: Mapping[Path, Results]) -> Iterator[Problem]:
    for path, evening in counted.items():
        spelt = {keystrokes(row.name): row.name for row in evening.players}
        for key, rows in Counter(keystrokes(row.name) for row in evening.players).items():
            if rows > 1:
                yield Problem(
                    "{path} has several players called {name}, and their points are added "
                    "together. If they are different people, change a name in that file.",
                    path=path,
                    name=spelt[key],
                )


def _doubtful_names(names: Sequence[str], same: Aliases) -> Iterator[Problem]:
    known = set(map(keystrokes, names))
    for name in dict.fromkeys(name for pair in same for name in pair):
        if keystrokes(name) not in known:
            yield Problem("Nobody in this league is called {name}. Check --same.", name=name)
    first_seen: dict[str, str] = {}
    for name in dict.fromkeys(map(_league_names(names, same), names)):
        if (twin := first_seen.setdefault(lookalike(name), name)) != name:
            yield Problem(
                "{one} and {other} count as two people. If they are one person, add {option}.",
                one=twin,
                other=name,
                option=quoted(["--same", f"{name}={twin}"]),
            )
