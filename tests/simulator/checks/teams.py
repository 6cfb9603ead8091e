"""The teams' places are those that the referee works out from its own account of the games.

Who is in which team is partly the host's draw, so that is read beside the players' names.
"""

import re

from pan_lan.presentation.displays.standings import PodiumDisplay
from pan_lan.presentation.report import Report
from pan_lan.store.results import read_results
from tests.simulator import reading
from tests.simulator.checks.faults import Fault, accounts_for, stage_of
from tests.simulator.checks.results import files_on

_ENTRY = re.compile(r"(\d+)\. (.+) \((\d+)[.,](\d).*\)")


def teams_are_placed_right(party, person):
    before = None
    for sight in person.device.sights if person.device.draws_pages else ():
        body = next((p.body for p in reversed(sight.pages) if hasattr(p.body, "teams")), None)
        ranks = (*getattr(body, "steps", ()), *getattr(body, "standings", ()))
        if body is None or before == (before := (ranks, body.teams)):
            continue
        team_of = {party.who_is(rank.name): rank.team for rank in ranks}
        entries = map(_ENTRY.fullmatch, body.teams.entries if body.teams else ())
        shown = {each[2]: (int(each[1]), int(each[3] + each[4])) for each in entries}
        stage = stage_of(sight.pages[0])
        accounts = accounts_for(party, person, sight.at, isinstance(stage, PodiumDisplay))
        if shown not in (_places_and_tenths(account, team_of) for account in accounts):
            yield Fault("teams", f"the teams are shown as {shown}", person, sight.at)
        if isinstance(stage, PodiumDisplay) and shown and not _cheers(stage, shown, sight.language):
            yield Fault("teams", f"the awards are {stage.awards}", person, sight.at)


def the_results_have_the_teams(party):
    account = party.referee.final_standings
    for results in map(read_results, files_on(party.referee.host) if account.scores else ()):
        if not results.over:
            continue
        team_of = {party.who_is(row.name): row.team for row in results.players if row.games}
        rows = (row for row in Report([results]).teams if row.games)
        exported = {row.team: (row.place, row.points, row.games) for row in rows}
        if exported != account.team_places(team_of):
            yield Fault("teams", f"the results give the teams as {exported}")
        for player, team in team_of.items():
            typed = player.team if _typed_a_team(party, player) else None
            if (typed and team != typed) or (party.script.teams and not team):
                yield Fault("teams", f"{player} ends in the team {team}")


def _typed_a_team(party, player):
    computer = player.computer if player in party.people else None
    return bool(computer) and any("--team" in process.words for process in computer.processes)


def _places_and_tenths(account, team_of):
    places = account.team_places(team_of).items()
    return {team: (place, round(points / games * 10)) for team, (place, points, games) in places}


def _cheers(podium, shown, language):
    best = {team for team, (place, _tenths) in shown.items() if place == 1}
    label, _, names = podium.awards[0].partition(": ")
    is_labelled = reading.has([label], language, "Best team", "Best teams")
    return is_labelled and set(names.split(", ")) == best
