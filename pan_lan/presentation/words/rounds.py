"""An evening of several tables, told in sentences."""

from collections.abc import Iterator, Sequence

from pan_lan.client.scene import Scene
from pan_lan.engine.cards import BARREL_SIZE
from pan_lan.presentation.language import _, ngettext
from pan_lan.presentation.words import absence, final, sharing, terms
from pan_lan.protocol.room import Room
from pan_lan.protocol.rounds import Rounds, TableSummary


def round_name(rounds: Rounds) -> str:
    if rounds.final_game:
        words = _("The final, game {number} of {count}")
        return words.format(number=rounds.final_game, count=rounds.schedule.final_games)
    if rounds.is_final:
        return _("The final")
    if rounds.schedule.minutes:
        return _("Round {number}").format(number=rounds.round)
    if rounds.arrangement.format == "tournament":
        planned = rounds.arrangement.rounds
        return _("Round {number} of {count}").format(number=rounds.round, count=planned)
    return _("Round {number}").format(number=rounds.round)


def table_name(number: int) -> str:
    return _("Table {number}").format(number=number)


def crowd(sizes: Sequence[int]) -> str:
    tables = ngettext("{count} table", "{count} tables", len(sizes)).format(count=len(sizes))
    return f"{terms.players(sum(sizes))}, {tables}"


def split(sizes: Sequence[int]) -> str:
    """As in "2 tables of 4 + 2 tables of 3"."""
    return " + ".join(
        ngettext("{count} table of {size}", "{count} tables of {size}", sizes.count(size)).format(
            count=sizes.count(size), size=size
        )
        for size in sorted(set(sizes), reverse=True)
    )


def state(summary: TableSummary, room: Room) -> str:
    if summary.winner is not None:
        return _("{name} won").format(name=room.name(summary.winner))
    doing = {
        "shuffling": _("shuffling"),
        "tricks": _("tricks"),
        "barrel": terms.risk(BARREL_SIZE - summary.clicks),
    }.get(summary.state, "")
    pace = _("hurried") if summary.hurried else _("running late") if summary.slow else ""
    return ", ".join(filter(None, [doing, pace]))


def seating(scene: Scene) -> str:
    """Where this player sits in the latest round, and with whom."""
    rounds, mine = scene.room.rounds, scene.own_table
    if not (rounds and mine):
        return ""
    if scene.sharers:
        return _seating_of_sharers(scene, rounds, mine)
    rivals = terms.joined(scene.room.name(person) for person in mine.people if person != scene.me)
    if rounds.is_final:
        return _("You are in the final, against {rivals}!").format(rivals=rivals)
    sentence = _("Round {round}: you play at table {table}, with {rivals}.")
    return sentence.format(round=rounds.round, table=mine.number, rivals=rivals)


def _seating_of_sharers(scene: Scene, rounds: Rounds, ours: TableSummary) -> str:
    players = terms.joined(map(scene.room.name, ours.people))
    if rounds.is_final:
        return terms.labelled(_("In the final"), players) + "."
    sentence = _("Round {round}: at table {table} are {players}.")
    sentence = sentence.format(round=rounds.round, table=ours.number, players=players)
    here = filter(None, map(scene.room.person, scene.own_ids))
    entrants = (p.id for p in here if p.plays and not (p.benched or p.dropped))
    return sentence if set(entrants) <= set(ours.people) else f"{sentence} {sharing.taking_turns()}"


def my_part(scene: Scene, rounds: Rounds) -> str:
    """What lies ahead for someone who is in no game just now."""
    if scene.myself and scene.myself.dropped:
        return _("The host has left you out for now.")
    if not scene.wants_a_seat:
        return _("You are watching.")
    if _may_be_the_last_round(scene.room, rounds):
        return _("You will play if there is time for another round.")
    if rounds.is_final or rounds.final_is_next:
        return _my_part_in_the_final(scene, rounds)
    if scene.room.last_deal:
        return "" if scene.my_table else too_late()
    if scene.me in rounds.up_next:
        return _("You are in the next round.")
    return _("The tables are full: your turn will come.")


def _my_part_in_the_final(scene: Scene, rounds: Rounds) -> str:
    has_played = any(row.games for row in scene.room.standings if row.person == scene.me)
    if not (has_played or scene.my_table or scene.me in rounds.up_next):
        return too_late()
    if rounds.is_final:
        return (
            f"{absence.who_missed_the_final(scene.room, scene.me)} {_('You are watching.')}".strip()
        )
    if rounds.phase == "break":
        is_in = scene.me in rounds.up_next
        return _("You are in the final!") if is_in else _("You will watch the final.")
    if scene.my_table:
        return ""
    return _("You have no seat in this round. The best players go on to the final.")


def too_late() -> str:
    return _("It is too late to get a seat. You can watch, and guess who wins.")


def what_is_next(room: Room, rounds: Rounds) -> str:
    playing = [summary for summary in rounds.tables if summary.state != "over"]
    if rounds.is_final:
        return final.score(room.standings) or absence.who_missed_the_final(room)
    if 0 < len(playing) < len(rounds.tables):
        numbers = (
            f"{g.number} ({_('running late')})" if g.slow else str(g.number) for g in playing
        )
        sentence = ngettext(
            "Table {numbers} is still playing.", "Tables {numbers} are still playing.", len(playing)
        )
        return sentence.format(numbers=terms.joined(numbers))
    if room.last_deal:
        return _("This is the last round.")
    if _may_be_the_last_round(room, rounds):
        return _("Next: another round, if there is time for one.")
    if rounds.final_is_next:
        if playing and not any(standing.points for standing in room.standings):
            return _("Next: the final.")
        label = _("Heading for the final") if playing else _("In the final")
        return terms.labelled(label, room.names(rounds.up_next))
    return _("Next: round {number}, with {players}.").format(
        number=rounds.round + 1, players=terms.players(len(rounds.up_next))
    )


def _may_be_the_last_round(room: Room, rounds: Rounds) -> bool:
    """By the clock, what comes next is settled only once the round has ended."""
    is_open = rounds.schedule.minutes and rounds.phase == "playing" and not room.last_deal
    return bool(is_open) and rounds.arrangement.rounds - rounds.round <= 1


def older_clients(room: Room) -> Iterator[str]:
    """The host's warning, before starting, about guests who know of one table alone."""
    older = [p.id for p in room.people if p.first_table_only and p.plays and not p.away]
    if older:
        sentence = ngettext(
            "{names} has an older pan-lan, and will always play at table 1.",
            "{names} have an older pan-lan, and will always play at table 1.",
            len(older),
        )
        yield sentence.format(names=terms.joined(map(room.name, older)))
    if len(older) > room.settings.seats:
        yield _("They will take turns there, unless some upgrade or join by phone.")
