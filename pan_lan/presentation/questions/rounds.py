"""What is offered at an evening of several tables, or one that has outgrown its table."""

from typing import Final

from pan_lan.client.scene import Scene
from pan_lan.engine.cards import FEWEST_SEATS
from pan_lan.presentation.choices import Watch
from pan_lan.presentation.language import _
from pan_lan.presentation.questions import schedule
from pan_lan.presentation.questions.hosting import too_few_for
from pan_lan.presentation.questions.question import Option, Question, among_people, confirm
from pan_lan.presentation.words import absence, terms
from pan_lan.presentation.words import rounds as words
from pan_lan.presentation.words.schedule import duration, tournament
from pan_lan.protocol.requests import Arrange, Drop, Hurry, Order, Start
from pan_lan.protocol.room import Room
from pan_lan.protocol.rounds import Arrangement, Rounds, Wait
from pan_lan.protocol.table_sizes import BEST_SIZE, table_sizes

USUAL_ROUNDS: Final = 4
_ROUNDS_OFFERED: Final = (2, USUAL_ROUNDS, 7)


def tables_for(room: Room) -> tuple[int, ...]:
    """The tables that a round would have now."""
    if rounds := room.rounds:
        seats, most_tables = room.settings.seats, rounds.arrangement.most_tables
        return rounds.next_sizes or table_sizes(len(rounds.up_next), seats, most_tables)
    return table_sizes(len(room.lineup + room.queue), room.settings.seats)


def has_outgrown_its_table(scene: Scene) -> bool:
    room = scene.room
    return scene.host_supports("tables") and not room.rounds and len(tables_for(room)) > 1


def everyone_plays(room: Room) -> Option[Order]:
    sizes = tables_for(room)
    return Option(_("Everyone plays"), None, (words.crowd(sizes),), "y", then=lambda: formats(room))


def formats(room: Room) -> Question[Order]:
    sizes = tables_for(room)
    final_games = room.rounds.schedule.final_games if room.rounds else 1
    options: list[Option[Order]] = [
        Option(
            tournament(count, final_games),
            Arrange(Arrangement("tournament", count)),
            (duration(sizes, count, final_games),),
        )
        for count in _ROUNDS_OFFERED
        if sizes and room.settings.seats >= BEST_SIZE
    ]
    default = _ROUNDS_OFFERED.index(USUAL_ROUNDS) if options else 0
    options += schedule.by_the_clock(room)
    free_play = Arrange(Arrangement("free-play"))
    options.append(Option(_("Free play"), free_play, (_("until you stop"),)))
    if room.rounds:
        options.append(Option(_("One table"), Arrange(Arrangement()), (_("taking turns"),)))
        options += schedule.final(room)
    return Question(_("A tournament, or free play?"), options, default)


def change_format(room: Room) -> Option[Order]:
    return Option(_("Format"), key="y", then=lambda: formats(room))


def deal(room: Room, rounds: Rounds) -> Option[Order]:
    sizes = tables_for(room)
    title = _("Deal round {number}").format(number=rounds.round + 1)
    if not sizes:
        return too_few_for(title)
    if rounds.final_is_next:
        return Option(_("Deal the final"), Start(), (terms.players(len(rounds.up_next)),), "d")
    return Option(title, Start(), (words.crowd(sizes),), "d")


def go_on(room: Room, wait: Wait) -> Option[Order]:
    title, is_the_final = _("Go on without them"), room.rounds and room.rounds.final_is_next
    here = (p for p in room.people if p.plays and not (p.away or p.dropped or p.benched))
    if sum(bool(person.games) or not is_the_final for person in here) < FEWEST_SEATS:
        return too_few_for(title)
    cost = absence.cost_of_going_on(room, wait.people)
    return Option(title, then=confirm(cost, _("Deal now"), Start(wait.people)))


def who_plays(room: Room) -> Option[Order]:
    options = [
        Option(
            p.name,
            Drop(p.id, not p.dropped),
            (_("sits out") if p.dropped else _("plays"),),
            stays=True,
        )
        for p in room.people
        if p.plays
    ]
    prompt = _("Choose someone to leave them out of the next rounds, or let them back in.")
    return Option(_("Who plays"), then=lambda: among_people(prompt, options))


def hurry(room: Room, rounds: Rounds) -> list[Option[Order]]:
    playing = [
        summary for summary in rounds.tables if summary.state != "over" and not summary.hurried
    ]
    options = [
        Option(words.table_name(g.number), Hurry(g.number), (room.names(g.living),))
        for g in sorted(playing, key=lambda summary: not summary.slow)
    ]
    prompt = _("At which table should a bot play for anyone who is slow?")
    question = Question(prompt, options, len(options))
    return [Option(_("Hurry a table"), key="h", then=lambda: question)] if options else []


def other_tables(scene: Scene) -> list[Option[Watch]]:
    """Those that can be watched. Whoever is still in a game stays with it."""
    room = scene.room
    if scene.is_in_a_game:
        return []
    return [
        Option(
            words.table_name(summary.number),
            Watch(summary.number),
            (words.state(summary, room), room.names(summary.living)),
        )
        for summary in room.tables
        if summary.state != "over" and summary.number != scene.table
    ]


def which_table(scene: Scene) -> Question[Watch]:
    return Question(_("Which table do you want to watch?"), other_tables(scene))


def watch(scene: Scene) -> list[Option[Watch]]:
    option = Option(_("Watch a table"), key="w", then=lambda: which_table(scene))
    return [option] if other_tables(scene) else []
