"""Nobody loses a round or the final but by the rules, and whoever is not playing can read why."""

from math import inf

from pan_lan.protocol.epochs import ordinal
from tests.simulator import reading
from tests.simulator.checks.faults import (
    LAG,
    OUT_OF_TOUCH,
    Fault,
    sights_between,
    spells,
    was_in_touch,
)

# While these last, a person has no claim to a seat.
NOT_AN_ENTRANT = ("not here yet", "left", "leaving", "removed", "sitting out", "walked off")
FINAL_WAITS = 60
GONE_AFTER = 15 * 60
# Whichever is true of someone who has no seat, they must be able to read one of these.
CHOSE_TO_WATCH = ("You are watching.",)
HAS_NO_SEAT = (
    "You are in the next round.",
    "You are in the next game.",
    "A game is under way. You are in the next one.",
    "Table full: you are number {place} in the queue.",
    "The tables are full: your turn will come.",
    "You have no seat in this round. The best players go on to the final.",
    "It is too late to get a seat. You can watch, and guess who wins.",
    "You will play if there is time for another round.",
    "The host has left you out for now.",
    "You seem to be away, so you sit out.",
    "You seem to be away, so you sit out. To play, choose I'm back in the menu.",
)
IS_NO_FINALIST = ("You will watch the final.", "You are watching.")


def nobody_loses_a_seat(party, person):
    script = party.script
    if person.role in ("watcher", "wall") or (person.role, script.host) == ("host", "watches"):
        return
    for games in party.referee.rounds:
        at, seated = games[0].begun_at, [player for game in games for player in game.players]
        kinds = spells(party, person, at - LAG, at) - {"not here yet"}
        kinds |= spells(party, person, at - 1, at)
        was_dealt = all(game.players and not game.is_a_second_deal for game in games)
        if person in seated or not was_dealt or not kinds.isdisjoint(NOT_AN_ENTRANT):
            continue
        # At one table and at instant pace, only those who are heard just then are seated.
        is_waited_for = script.format != "one-table" and script.pace != "instant"
        if (is_waited_for or not kinds) and _had_a_claim(party, person, games, seated):
            what = "the final" if games[0].is_final else f"round {games[0].round}"
            yield Fault("seats", f"{what} is dealt without them", person, at)


def those_who_wait_can_read_why(party, person):
    if person.role == "wall":
        return
    for games in party.referee.rounds:
        start, end = games[0].begun_at, min(party.referee.over_at, *(g.won_at for g in games))
        arrival = next(spell.end for spell in person.spells if spell.kind == "not here yet")
        start = max(start, arrival)
        has_no_seat = all(game.players and person not in game.players for game in games)
        is_there = spells(party, person, start + 0.5, end).isdisjoint(
            ("not here yet", "walked off")
        )
        # Lines tell it once for all the games of a final.
        if party.referee.first_game_of_the_final(start) and not person.device.draws_pages:
            continue
        if not (has_no_seat and start + LAG < end < inf and is_there):
            continue
        if not was_in_touch(party, person, start + LAG + 0.5, end):
            continue
        # While a shared device is passed round, it speaks only to whoever is to hold it.
        later = sights_between(person, start + LAG, end)
        if len(person.on_the_device) > 1 and all(map(_asks_for_a_move, later)):
            continue
        reasons = _reasons(party, person, games[0], start, end)
        # Lines stay in sight, so what was printed during the break still counts.
        since = start if person.device.draws_pages else _end_of_the_game_before(party, start)
        # "Too late" is printed once, and holds to the end.
        if games[0].is_final and reasons == HAS_NO_SEAT and not person.device.draws_pages:
            since = 0
        if not any(
            reading.has(_said_to(party, person, sight), sight.language, *reasons)
            for sight in sights_between(person, since, end)
        ):
            yield Fault("told-why", "they have no seat, and are not told why", person, start + LAG)


def _asks_for_a_move(sight):
    return any(page.asked.decision for page in sight.pages)


def _said_to(party, person, sight):
    return [
        part
        for text in reading.texts(sight, person.device)
        for names, part in reading.by_addressee(text, sight.language)
        if not names or person in map(party.who_is, names)
    ]


def _reasons(party, person, game, start, end):
    chose_to = person.role == "watcher" or (person.role, party.script.host) == ("host", "watches")
    if chose_to or "sitting out" in spells(party, person, start - LAG, end):
        return CHOSE_TO_WATCH + HAS_NO_SEAT
    has_played = any(person in each.players for each in party.referee.games.values())
    return IS_NO_FINALIST if game.is_final and has_played else HAS_NO_SEAT


def _end_of_the_game_before(party, at):
    return max((g.won_at for g in party.referee.games.values() if g.won_at < at), default=0)


def _had_a_claim(party, person, games, seated):
    script, at = party.script, games[0].begun_at
    if script.format == "one-table":
        return len(seated) < script.seats
    if first_game := party.referee.first_game_of_the_final(at):
        return person in first_game.players
    if _was_given_up_on(party, person, at) or _was_unheard(party, person, at - GONE_AFTER, at):
        return False
    own = [g for g in party.referee.games.values() if person in g.players and g.won_at < at]
    is_gone = own and _was_unheard(party, person, own[-1].begun_at, at)
    if not games[0].is_final:
        # Free play has no more tables than it has games left to play.
        games_left = script.games_planned - (ordinal(games[0].number) - 1)
        is_full = script.format == "free-play" and len(games) == games_left
        return not (is_gone or is_full or _takes_turns(party, person, games))
    standings = [each for each in party.referee.standings if each.at <= at][-1]
    merits = {player: standings.merit(player, script.format) for player in (person, *seated)}
    is_better = person in standings.scores and merits[person] > min(merits.values())
    is_long_gone = is_gone and own[-1].round < games[0].round
    is_asleep = not spells(party, person, at - LAG, at).isdisjoint(("asleep", "stranded"))
    was_waited_for = is_asleep and at - _final_asked_for_at(party, at) >= FINAL_WAITS - 1
    return is_better and not (is_long_gone or was_waited_for)


def _takes_turns(party, person, games):
    """The others on their device fill its table, or one more there would leave someone alone."""
    others = set(person.on_the_device)
    return any(
        len(game.players) == party.script.seats and not others.isdisjoint(game.players)
        for game in games
    )


def _final_asked_for_at(party, dealt_at):
    """A host that deals by itself cannot have wanted it before the break."""
    break_began = _end_of_the_game_before(party, dealt_at)
    asked = [at for at in _picks(party, "Deal the final") if break_began <= at <= dealt_at]
    return (
        break_began
        if party.referee.room.headless or party.script.minutes
        else min(asked, default=break_began)
    )


def _was_given_up_on(party, person, dealt_at):
    chosen = (at for at in _picks(party, "Deal now") if at <= dealt_at)
    return any(_was_unheard(party, person, at, dealt_at) for at in chosen)


def _picks(party, title):
    """When anyone chose this option."""
    acts = (act for person in party.people for act in person.acts)
    return [act.at for act in acts if reading.is_(title, act.title, act.before.language)]


def _was_unheard(party, person, start, end):
    """All that time. After each spell, a guest needs some seconds to find the host."""
    all_of_them = sorted((*party.spells, *person.spells), key=lambda spell: spell.start)
    for spell in all_of_them:
        if spell.kind in OUT_OF_TOUCH and spell.start <= start <= spell.end + LAG:
            start = spell.end + LAG
            if start >= end:
                return True
    return False
