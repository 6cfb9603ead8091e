"""The standings, in words."""

from collections.abc import Iterable
from typing import NamedTuple

from pan_lan.presentation.language import _, ngettext
from pan_lan.presentation.words import final, terms
from pan_lan.protocol.room import Person, PersonId, Room
from pan_lan.protocol.standings import Standing
from pan_lan.store.results import ResultRow


class Rank(NamedTuple):
    """One row of the standings."""

    place: int
    name: str
    is_me: bool
    merit: str
    """What the evening is ranked by. Empty for someone who has none of it."""
    score: str
    short_score: str
    climb: int = 0
    tie: str = ""
    team: str = ""


def ranks(room: Room, *own: PersonId | None) -> tuple[Rank, ...]:
    """The rows of those at this screen, `own`, are marked."""
    if room.rounds:
        return tuple(
            _by_points(standing, room, standing.person in own) for standing in room.standings
        )
    scored = [person for person in room.people if person.games or person.right_guesses]
    scored.sort(key=lambda person: (-person.wins, person.games, -person.right_guesses))
    return tuple(
        _by_wins(
            person, 1 + sum(other.wins > person.wins for other in scored), room, person.id in own
        )
        for person in scored
    )


def read_out(rank: Rank, marks_me: bool = False) -> str:
    places = ngettext("{count} place", "{count} places", abs(rank.climb))
    moved = (_("up {places}") if rank.climb > 0 else _("down {places}")).format(
        places=places.format(count=abs(rank.climb))
    )
    mine = _("you") if marks_me and rank.is_me else ""
    details = filter(None, [rank.score, mine, rank.team, moved * bool(rank.climb), rank.tie])
    return f"{rank.place}) {terms.labelled(rank.name, ', '.join(details))}"


def what_gave_the_places(room: Room) -> str:
    """At the end of an evening whose champion may have fewer points than those below."""
    rounds = room.rounds
    if not (rounds and rounds.arrangement.format == "tournament" and room.champion):
        return why_some_are_last(room.standings)
    return final.what_decided(room.standings, rounds.schedule.final_games)


def why_some_are_last(rows: Iterable[Standing | ResultRow]) -> str:
    """In free play, where they may have more points a game than those above."""
    if not any(row.few_games for row in rows):
        return ""
    return _("Those who played fewer than half as many games as the busiest player come last.")


def my_tie(room: Room, me: PersonId | None) -> str:
    """Why this player is behind, or else ahead of, someone who has as many points."""
    pairs = zip(room.standings, room.standings[1:], strict=False)
    ties = [(a, b, b.tie) for a, b in pairs if b.tie and me in (a.person, b.person)]
    if not ties:
        return ""
    ahead, behind, tie = ties[0]
    return why_ahead(ahead.name, behind.name, tie)


def why_ahead(ahead: str, behind: str, tie: str) -> str:
    """It is empty for a tie-break of a later release."""
    sentences = {
        "wins": _("{ahead} and {behind} are tied, but {ahead} has won more games."),
        "rivals": _("{ahead} and {behind} are tied, but {ahead} faced stronger players."),
        "lots": _("{ahead} and {behind} are tied in every way, so a coin toss decided."),
    }
    return sentences.get(tie, "").format(ahead=ahead, behind=behind)


def _by_wins(person: Person, place: int, room: Room, is_me: bool) -> Rank:
    """Those with as many wins share a place."""
    guessed = person.right_guesses
    guesses = ngettext("{count} good guess", "{count} good guesses", guessed).format(count=guessed)
    return Rank(
        place,
        person.name,
        is_me,
        f"★ {person.wins}" if person.wins else "",
        ", ".join([_wins(person.wins), _games(person.games), *[guesses] * bool(guessed)]),
        f"★ {person.wins}/{person.games}" + (f"  ? {guessed}" if guessed else ""),
        team=room.team(person.team),
    )


def _by_points(standing: Standing, room: Room, is_me: bool) -> Rank:
    assert room.rounds
    if room.rounds.arrangement.format == "free-play":
        mean = terms.average(standing.points, standing.games)
        merit = _("{points} a game").format(points=mean)
        score, short = f"{merit}, {_games(standing.games)}", mean
    else:
        merit = terms.points(standing.points)
        score = f"{merit}, {_wins(standing.wins)}"
        short = _("{count} pts").format(count=f"{standing.points:2}")
    tie = {
        "wins": _("tied, won less often"),
        "rivals": _("tied, had easier games"),
        "lots": _("tied, lost a coin toss"),
        None: "",
    }
    note = _("finalist") if standing.finalist else tie[standing.tie]
    note = _("too few games") if standing.few_games else note
    if standing.final:
        merit = note = _("final: {count}").format(count=sum(standing.final))
    team = room.team(standing.team)
    merit = merit if standing.games or standing.finalist else ""
    return Rank(
        standing.place, standing.name, is_me, merit, score, short, standing.climb, note, team
    )


def _wins(count: int) -> str:
    return ngettext("{count} win", "{count} wins", count).format(count=count)


def _games(count: int) -> str:
    return ngettext("{count} game", "{count} games", count).format(count=count)
