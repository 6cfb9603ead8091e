"""Choosing a team, and making the teams."""

from collections.abc import Callable
from functools import partial
from typing import Final

from pan_lan.client.scene import Scene
from pan_lan.presentation.choices import AskForAName, TableChoice
from pan_lan.presentation.language import _
from pan_lan.presentation.questions.question import Option, Question, among_people, confirm
from pan_lan.presentation.questions.sharing import personal
from pan_lan.protocol.limits import MOST_TEAMS
from pan_lan.protocol.requests import Assign, JoinTeam, NameTeam, SplitTeams
from pan_lan.protocol.room import Person, Room

_SPLITS_OFFERED: Final = 5

Options = list[Option[TableChoice]]


@personal
def my_team(scene: Scene) -> Options:
    """Only at an evening that has teams."""
    room, myself = scene.room, scene.myself
    if not (myself and myself.plays and (room.teams or room.teams_wanted)):
        return []
    mine = room.team(myself.team)
    if mine and any(row.games for row in room.standings if row.person == myself.id):
        return [Option(_("Your team"), None, (mine, _("only the host can change it now")))]
    question = partial(_which_team, room, _("Which team do you play for?"), myself, JoinTeam)
    return [Option(_("Your team"), None, (mine or _("none yet"),), then=question)]


def for_the_host(room: Room) -> Options:
    if "teams" not in room.features:
        return []
    options: Options = [
        Option(_("Split the room evenly"), then=lambda: _how_many(room)),
        *_new_team(room, NameTeam("", "")),
        Option(_("Put someone in a team"), then=lambda: _whom(room)),
    ]
    if room.teams:
        options.append(Option(_("Change a team"), then=lambda: _change(room)))
    if room.teams or room.teams_wanted:
        warning = _("Everyone will leave their team. Their own points stay.")
        options.append(Option(_("No teams"), then=confirm(warning, _("No teams"), SplitTeams(0))))
    prompt = _("Name some teams for the guests to choose from, or split the room.")
    count = str(len(room.teams)) if room.teams else _("none yet")
    return [Option(_("Teams"), None, (count,), then=lambda: Question(prompt, options))]


def _which_team(
    room: Room, prompt: str, person: Person, join: Callable[[str], JoinTeam | Assign]
) -> Question[TableChoice]:
    options: Options = [Option(team, join(team)) for team in room.teams]
    options += _new_team(room, join(""))
    if person.team:
        options.append(Option(_("No team"), join("")))
    return Question(prompt, options, person.team - 1 if person.team else 0, lists_people=True)


def _new_team(room: Room, request: JoinTeam | Assign | NameTeam) -> Options:
    name_it = AskForAName(_("The name of the team"), "", request)
    return [Option(_("New team"), name_it)] if len(room.teams) < MOST_TEAMS else []


def _how_many(room: Room) -> Question[TableChoice]:
    counts = range(max(2, len(room.teams)), MOST_TEAMS + 1)[:_SPLITS_OFFERED]
    options = [Option(_("{count} teams").format(count=n), SplitTeams(n)) for n in counts]
    return Question(_("Whoever has no team is put in one, and so are latecomers."), options)


def _whom(room: Room) -> Question[TableChoice]:
    def option(person: Person) -> Option[TableChoice]:
        prompt = _("Which team does {name} play for?").format(name=person.name)
        question = partial(_which_team, room, prompt, person, partial(Assign, person.id))
        return Option(person.name, None, (room.team(person.team) or "-",), then=question)

    players = [option(person) for person in room.people if person.plays]
    return among_people(_("Who changes team? Their points go with them."), players)


def _change(room: Room) -> Question[TableChoice]:
    def ways(team: str) -> Question[TableChoice]:
        rename = AskForAName(_("The name of the team"), team, NameTeam(team, ""))
        options: Options = [
            Option(_("Rename"), rename),
            Option(_("Break it up"), NameTeam(team, "")),
        ]
        return Question(team, options)

    options = [Option(team, then=partial(ways, team)) for team in room.teams]
    return among_people(_("Which team?"), options)
