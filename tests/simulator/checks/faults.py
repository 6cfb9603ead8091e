"""What a check reports, and what checks ask about an evening that has taken place."""

from math import inf
from typing import NamedTuple

from pan_lan.presentation.page import Page

# A screen tells a move some seconds after it was made, and a guest needs some to find a host.
LAG = 15.0
OUT_OF_TOUCH = (
    *("not here yet", "asleep", "stranded", "left", "removed"),
    *("outage", "host lost", "host stopped", "hand-over"),
)


class Fault(NamedTuple):
    check: str
    what: str
    person: object = None
    at: float = inf


def spells(party, person, start, end):
    """The kinds of those that overlap this time."""
    all_of_them = (*party.spells, *(person.spells if person else ()))
    return {spell.kind for spell in all_of_them if spell.start <= end and start <= spell.end}


def was_in_touch(party, person, start, end):
    return spells(party, person, start - LAG, end).isdisjoint(OUT_OF_TOUCH)


def accounts_for(party, person, at, is_the_last=False):
    """The referee's standings, of which a screen may fairly show any at that time."""
    if is_the_last:
        return [party.referee.final_standings]
    accounts = [each for each in party.referee.standings if each.at <= at]
    if was_in_touch(party, person, at - LAG, at) and not party.was_split:
        superseded = sum(each.at < at - LAG for each in accounts)
        return accounts[max(0, superseded - 1) :]
    return accounts


def stayed(party, person):
    """From before the end of the evening, until they had reason to go."""
    end = party.referee.over_at
    return spells(party, person, end - 1, end + LAG).isdisjoint(
        ("not here yet", "left", "leaving", "removed")
    )


def sights_between(person, start, end):
    """With the one that was already there."""
    sights = person.device.sights
    earlier = [sight for sight in sights if sight.at < start][-1:]
    return earlier + [sight for sight in sights if start <= sight.at <= end]


def with_their_ends(party, person):
    sights = person.device.sights
    return zip(sights, [*(sight.at for sight in sights[1:]), party.ended_at], strict=False)


def stage_of(page: Page):
    """The page's body, or what a wall has in its middle."""
    return getattr(page.body, "stage", page.body)
