"""Everyone who saw the end takes the same results home, and they are right."""

import json
from math import inf

from pan_lan.store.results import read_results, true_copies
from tests.simulator.browsers import Browser
from tests.simulator.checks.ending import shows_the_podium
from tests.simulator.checks.faults import Fault
from tests.simulator.referee import Score


def all_copies_agree(party):
    referee = party.referee
    if referee.over_at == inf or not referee.final_standings.games:
        return
    copies = {referee.host: _results_on(referee.host)}
    for person in party.people:
        saw_the_end = any(map(shows_the_podium, person.device.sights))
        if person.computer and person.role != "wall" and saw_the_end:
            copies[person.computer] = _results_on(person.computer)
    for computer, copy in copies.items():
        person = party.person_at(computer)
        if wrong := _what_is_wrong(party, copy):
            yield Fault("results", f"their results file {wrong}", person, party.ended_at)
        elif copy != copies[referee.host]:
            yield Fault(
                "results", f"their results {copy} are not the host's", person, party.ended_at
            )
    yield from _a_league_counts_the_true_copy(party)


def _a_league_counts_the_true_copy(party):
    """Of the files on every computer, even those that left early or were on the wrong side."""
    paths = [path for each in party.network.computers for path in files_on(each)]
    files = {path: read_results(path) for path in paths}
    for gathered in (files, dict(reversed(files.items()))):
        for path in true_copies(gathered):
            if wrong := _what_is_wrong(party, json.loads(path.read_bytes())):
                yield Fault("results", f"the copy that a league counts {wrong}")


def phones_keep_the_same_results(party, person):
    is_a_phone = isinstance(person.device, Browser) and person.role != "wall"
    if is_a_phone and party.referee.played and any(map(shows_the_podium, person.device.sights)):
        rows = [row for people in person.device.kept_results[:1] for row in people.rows]
        kept = [(int(place.strip("★ ")), name, int(points)) for place, name, points, *_ in rows]
        players = (_results_on(party.referee.host) or {}).get("players", ())
        if kept != [(row["place"], row["name"], row["points"]) for row in players]:
            yield Fault("results", f"their picture of results has {kept}", person, party.ended_at)


def files_on(computer):
    return (computer.folder / "results").glob("*.json")


def _results_on(computer):
    for path in files_on(computer):
        return json.loads(path.read_bytes()) | {"date": None}
    return None


def _what_is_wrong(party, copy):
    account, form = party.referee.final_standings, party.script.format
    if copy is None:
        return "is missing"
    if not copy["over"] or copy["games"] != len(account.games):
        return f"stops after {copy['games']} of {len(account.games)} games"
    rows = {party.who_is(row["name"]): row for row in copy["players"]}
    for player in {*account.scores, *rows} - party.removed:
        row = rows.get(player)
        if not row or Score(row["points"], row["wins"], row["games"]) != account.scores.get(
            player, Score()
        ):
            return f"has {row} for {player}"
        in_the_final = account.final[player] if account.podium and account.final_games > 1 else 0
        if sum(row["final"]) != in_the_final:
            return f"has {row['final']} for {player} in the final"
    merits = [account.merit(player, form) for player in rows]
    if merits != sorted(merits, reverse=True):
        return "has the players in the wrong order"
    best = merits[0]
    leaders = [player for player in rows if account.merit(player, form) == best]
    is_shared = form == "one-table" and len(leaders) > 1
    if party.who_is(copy["champion"]) not in ([None] if is_shared else leaders):
        return f"has {copy['champion']} as the champion"
    return ""
