"""The lobby: how to get in, and who would play."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pan_lan.client.scene import Scene
from pan_lan.presentation.language import _, ngettext
from pan_lan.presentation.questions.rounds import USUAL_ROUNDS, has_outgrown_its_table, tables_for
from pan_lan.presentation.text import Feed, Line
from pan_lan.presentation.words import evening, hosts, rounds, schedule, teams, terms
from pan_lan.protocol.rounds import Rounds

if TYPE_CHECKING:
    from pan_lan.session.invitation import Invitation


class Seated(NamedTuple):
    name: str
    wins: int
    role: str


class LobbyDisplay(NamedTuple):
    title: str
    invitation: tuple[Line, ...]
    qr_code: tuple[tuple[int, ...], ...]
    """Rows of modules, 1 for dark. It has none unless phones can join."""
    seated: tuple[Seated, ...]
    free_seats: tuple[str, ...]
    others: tuple[str, ...]
    plan: tuple[Line, ...]
    settings: str
    feed: Feed


def lobby_display(scene: Scene, invitation: "Invitation | None", feed: Feed) -> LobbyDisplay:
    room = scene.room
    lineup, queue = ((), room.rounds.up_next) if room.rounds else (room.lineup, room.queue)
    seated = [person for person in map(room.person, lineup) if person]
    others = [person for person in room.people if person.id not in lineup + queue]
    groups = {
        _("Players") if room.rounds else _("In the queue"): queue,
        _("Watching"): [person.id for person in others if not (person.away or person.benched)],
        _("Away"): [person.id for person in others if person.away or person.benched],
    }
    listed = [terms.labelled(name, room.names(ids)) for name, ids in groups.items() if ids]
    # On a player's own laptop the chat has more use for the space.
    faces_everyone = scene.is_owner or not scene.wants_a_seat
    return LobbyDisplay(
        _("Lobby"),
        invitation_lines(invitation, with_the_wall=scene.gives_orders),
        invitation.qr_code if invitation and faces_everyone else (),
        tuple(Seated(person.name, person.wins, evening.role(person, scene)) for person in seated),
        (_("free seat"),) * (0 if room.rounds else room.settings.seats - len(seated)),
        tuple(filter(None, [*listed, *teams.members(room), hosts.deputy_line(room)])),
        tuple(plan(scene)),
        terms.settings_summary(room.settings) + (f" · {_('locked')}" if room.locked else ""),
        feed,
    )


def plan(scene: Scene) -> Iterator[Line]:
    """How the evening will go at several tables, or for its host, how it could."""
    room, sizes = scene.room, tables_for(scene.room)
    if in_teams := teams.plan(room):
        yield Line(in_teams)
    if room.rounds:
        yield Line(" · ".join(_format_and_length(room.rounds, sizes)), "advice")
        if scene.gives_orders and room.rounds.ends_early:
            yield Line(schedule.ends_early(), "warning")
    elif scene.gives_orders and has_outgrown_its_table(scene):
        length = f"{schedule.tournament(USUAL_ROUNDS)}, {schedule.duration(sizes, USUAL_ROUNDS)}"
        yield Line(
            terms.labelled(_("Everyone plays"), f"{rounds.split(sizes)} · {length}"), "advice"
        )
    else:
        return
    if scene.gives_orders:
        yield from (Line(warning, "warning") for warning in rounds.older_clients(room))
    if nudge := hosts.nudge(scene):
        yield Line(nudge)


def _format_and_length(planned: Rounds, sizes: Sequence[int]) -> Iterator[str]:
    count, minutes = planned.arrangement.rounds, planned.schedule.minutes
    is_tournament = planned.arrangement.format == "tournament"
    tournament = schedule.tournament(count, planned.schedule.final_games)
    if minutes:
        yield _("{minutes}: about {rounds}").format(
            minutes=schedule.minutes(minutes), rounds=tournament
        )
    else:
        yield tournament if is_tournament else _("Free play")
    if sizes:
        yield rounds.split(sizes)
    if sizes and is_tournament and not minutes:
        yield schedule.duration(sizes, count, planned.schedule.final_games)


def invitation_lines(
    invitation: "Invitation | None", with_the_wall: bool = False
) -> tuple[Line, ...]:
    if invitation is None:
        return ()
    how = ngettext("To join, type:", "To join, type one of these:", len(invitation.commands))
    lines = [Line(how, "muted"), *(Line(command, "advice") for command in invitation.commands)]
    if invitation.web:
        lines.append(Line(_("Phones open {url}").format(url=invitation.web), "strong"))
    if with_the_wall:
        lines.append(Line(hosts.big_screen(invitation.address, invitation.web), "muted"))
    return tuple(lines)
