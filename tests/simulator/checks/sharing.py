"""On a shared device, a hand is shown only to whoever has just said that they hold it."""

from collections import Counter

from pan_lan.presentation.displays.game import GameDisplay
from pan_lan.presentation.displays.middle import TrickDisplay
from tests.simulator import reading
from tests.simulator.checks.faults import LAG, Fault, spells

NOT_THERE = ("not here yet", "left", "leaving", "removed")
_NAMES_A_CARD = ("lay a {card}", "{animal}, worth {card}")


def hands_are_covered(party, person):
    for sight in person.device.sights if person.sharers else ():
        page = sight.pages[0] if sight.pages else None
        if not (page and _is_a_real_trick(sight) and is_shared(party, person, sight.at)):
            continue
        if any(place.label.endswith(")") for place in page.body.middle.places):
            yield Fault("hands", "a card that is laid is named on the table", person, sight.at)
        cards = [button for button in page.asked.buttons if button.card]
        if cards and (wrong := _why_not_theirs(party, person, sight, cards)):
            yield Fault("hands", wrong, person, sight.at)
        said = [notice.text for notice in sight.notices]
        said += [] if cards else [line.text for line in page.caption]
        if any(_names_a_card(text, sight.language) for text in said):
            yield Fault("hands", f"a card is named to all: {said}", person, sight.at)


def sharers_sit_together(party, person):
    """Someone who was added as the round was dealt may not yet be known to share."""
    for games in party.referee.rounds if person.sharers else ():
        at = games[0].begun_at
        people = set(users_at(party, person, at))
        if sum(not people.isdisjoint(game.players) for game in games) > 1:
            yield Fault("seats", "one device is seated at two tables", person, at)


def users_at(party, person, at):
    """Those who are surely on this person's device at that time."""
    return [
        user
        for user in person.on_the_device
        if spells(party, user, at - LAG, at + LAG).isdisjoint(NOT_THERE)
    ]


def is_shared(party, person, at):
    return len(users_at(party, person, at)) > 1


def last_claim(person, at):
    """The latest time that someone on this device said who they are, and the name they gave."""
    for act in reversed(person.acts):
        if act.at <= at and (gaps := reading.gaps("I am {name}", act.title, act.before.language)):
            return act, gaps["name"]
    return None, ""


def _is_a_real_trick(sight):
    page = sight.pages[0]
    is_a_trick = isinstance(page.body, GameDisplay) and isinstance(page.body.middle, TrickDisplay)
    return is_a_trick and not reading.is_("Learn to play", page.heading.title, sight.language)


def _why_not_theirs(party, person, sight, cards):
    claim, name = last_claim(person, sight.at)
    decision = sight.pages[0].asked.decision
    if not all(button.available for button in cards):
        return "a hand stays in sight when there is nothing to choose"
    if claim is None or claim.before.pages[0].asked.decision != decision:
        return "a hand is shown before anyone has said that they hold the device"
    game, holder = party.referee.games[decision[0]], party.who_is(name)
    if game.record:
        dealt = game.record.deal.hands[game.players.index(holder)]
        if not Counter(button.card.value for button in cards) <= Counter(dealt):
            return f"{holder} holds the device, and is shown another hand"
    return ""


def _names_a_card(text, language):
    found = (reading.gaps(sentence, text, language) for sentence in _NAMES_A_CARD)
    return any(gaps and gaps["card"][0].isdigit() for gaps in found)
