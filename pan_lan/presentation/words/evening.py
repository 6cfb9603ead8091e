"""The evening, told in sentences."""

from collections.abc import Iterator
from typing import Final

from pan_lan.client.scene import Scene
from pan_lan.presentation.language import _
from pan_lan.presentation.words import (
    absence,
    fairness,
    hosts,
    narration,
    rounds,
    sharing,
    teams,
    terms,
)
from pan_lan.protocol.room import ChatLine, Person, Room

MOVES_NAMED: Final = 3


def chat(line: ChatLine) -> str:
    return terms.reactions()[line.reaction] if line.reaction else line.text


def role(person: Person, scene: Scene) -> str:
    team = scene.room.team(person.team)
    if person.level:
        level = terms.levels().get(person.level, (person.level,))[0]
        return ", ".join(filter(None, [_("{level} bot").format(level=level.lower()), team]))
    is_deputy = scene.room.deputy and scene.room.deputy.person == person.id
    tags = [
        "" if person.id not in scene.own_ids else _("here") if scene.sharers else _("you"),
        _("host") if person.id == scene.room.owner else "",
        _("deputy") if is_deputy else _("co-host") if person.co_host else "",
        _("away") if person.away or person.benched else "",
        _("sits out") if person.dropped else "",
        _("muted") if person.muted else "",
        team,
    ]
    return ", ".join(filter(None, tags))


def awards(room: Room) -> Iterator[str]:
    yield from filter(None, [teams.winners(teams.in_the_room(room))])
    for award in room.awards:
        if person := room.person(award.person):
            yield terms.labelled(terms.prize(award.prize), person.name)


def champion(scene: Scene) -> str:
    if scene.room.champion is None:
        return _most_wins(scene)
    if scene.room.champion == scene.me:
        return _("You are the champion!")
    return _("{name} is the champion!").format(name=scene.room.name(scene.room.champion))


def _most_wins(scene: Scene) -> str:
    """An evening at one table has no final, so several can share it."""
    room = scene.room
    most = 0 if room.rounds else max((person.wins for person in room.people), default=0)
    winners = [person for person in room.people if most and person.wins == most]
    if len(winners) > 1:
        return _("{names} share the evening!").format(names=terms.joined(p.name for p in winners))
    if winners and winners[0].id == scene.me:
        return _("You win the evening!")
    return _("{name} wins the evening!").format(name=winners[0].name) if winners else ""


def interruption(scene: Scene) -> str:
    """Why nothing can be played just now, if there is such a reason."""
    deputy = scene.room.deputy
    if deputy and scene.room.is_changing_hosts:
        return _("The evening is moving to {name}'s computer…").format(name=deputy.name)
    if scene.me is None and not (scene.online or scene.adjourned or scene.host_misbehaves):
        # A wall has no seat to keep.
        return _("Offline. Reconnecting…")
    if deputy and deputy.place and not scene.online:
        return hosts.waiting_for_the_deputy(deputy)
    if scene.adjourned:
        return _("The host has stopped for now. Wait here: all goes on when they are back.")
    if not scene.online and scene.host_misbehaves:
        return fairness.misbehaviour()
    if not scene.online:
        return _("Offline. Reconnecting by itself: your seat is kept.")
    if scene.room.over:
        return ""
    if scene.room.paused:
        return _("The host has paused the game.")
    return _("Shuffling…") if scene.room.shuffle else absence.who_is_awaited(scene.room)


def played_for_me(scene: Scene) -> str:
    moves = moves_made_for_me(scene)
    return moves and terms.labelled(_("Played for you"), moves)


def moves_made_for_me(scene: Scene) -> str:
    game, moves = scene.game, scene.played_for_me
    if not (game and moves and game.own_seats):
        return ""
    latest = [narration.move_name(move, game.names) for move in moves[-MOVES_NAMED:]]
    return ", ".join(["…"] * (len(moves) > MOVES_NAMED) + latest)


def place_in_queue(scene: Scene) -> str:
    return " ".join(sharing.to_each(scene, _place_in_queue))


def why_no_seat(scene: Scene) -> str:
    """For those at this screen who are not in the game under way."""

    def why(one: Scene) -> str:
        is_unnoticed = one.benched and not scene.benched
        return _place_in_queue(one) if one.has_no_seat or is_unnoticed else ""

    return " ".join(sharing.to_each(scene, why))


def _place_in_queue(scene: Scene) -> str:
    room = scene.room
    if scene.benched:
        return _("You seem to be away, so you sit out. To play, choose I'm back in the menu.")
    if room.rounds:
        return rounds.my_part(scene, room.rounds)
    if room.last_deal and scene.waits_for_a_seat:
        return rounds.too_late()
    if scene.me in room.queue and scene.place_in_queue:
        sentence = _("Table full: you are number {place} in the queue.")
        return sentence.format(place=scene.place_in_queue)
    if scene.waits_for_a_seat:
        return _("A game is under way. You are in the next one.")
    if not scene.wants_a_seat:
        return _("You are watching.")
    return _("You are in the next game.")
