"""Every option does what it says or answers why it cannot, and no screen is a dead end."""

from pan_lan.presentation.displays.review import ReviewDisplay
from pan_lan.presentation.displays.standings import StandingsBox
from pan_lan.presentation.page import Box, MenuBox, ReadingBox, TextBox
from tests.simulator import reading
from tests.simulator.browsers import Browser
from tests.simulator.checks.faults import (
    LAG,
    Fault,
    sights_between,
    spells,
    was_in_touch,
    with_their_ends,
)
from tests.simulator.habits import DEALS
from tests.simulator.network import CROSSING

WAITS = ("The final is waiting for {names}.", "Waiting for {names} to come back.")
_MOVED_ON = "The game moved on while you were typing. Choose again."


def _opens(kind, *headings):
    """Plain mode reads some pages out and closes them at once."""
    return lambda party, act, sights: any(
        (sight.front and isinstance(sight.front.body, kind))
        or reading.has(sight.lines, sight.language, *headings)
        for sight in sights
    )


def _deals(party, act, sights):
    return any(act.at - 1 <= g.begun_at <= act.answered_by for g in party.referee.games.values())


def _deals_or_says_who_is_awaited(party, act, sights):
    said = [line for sight in sights for line in sight.lines]
    said += [line.text for sight in sights for page in sight.pages for line in page.caption]
    return _deals(party, act, sights) or reading.has(said, act.before.language, *WAITS)


def _pauses(party, act, sights):
    return any(start <= act.answered_by and act.at <= end for start, end in party.referee.pauses)


def _carries_on(party, act, sights):
    return any(act.at - 1 <= end <= act.answered_by for _, end in party.referee.pauses)


def _hands_over(party, act, sights):
    return any(act.at <= at <= act.answered_by for at, _ in party.referee.takeovers)


# What some options promise. Any other must at least change what is asked or said.
PROMISES = {
    **dict.fromkeys(DEALS, _deals_or_says_who_is_awaited),
    "Deal now": _deals,
    "Pause": _pauses,
    "Carry on": _carries_on,
    "Hand over to {name}": _hands_over,
    "Review": _opens(ReviewDisplay, "Chance to win, move by move"),
    "Rules": _opens(ReadingBox, "The aim", "The barrel"),
    "Standings": _opens(StandingsBox, "No game has been played yet.", "{label}: {value}"),
    "Chat": _opens(TextBox),
    "Menu": _opens(MenuBox),
}


def options_do_what_they_say(party, person):
    for act in person.acts:
        sights = sights_between(person, act.at, end := act.answered_by)
        is_calm = was_in_touch(party, person, act.at, end) and end < party.referee.over_at
        if not is_calm or any(n.kind == "warning" for sight in sights[1:] for n in sight.notices):
            continue
        language = act.before.language
        promises = [
            kept for title, kept in PROMISES.items() if reading.is_(title, act.title, language)
        ]
        if promises and not _was_overtaken(person, act, sights):
            is_kept = any(kept(party, act, sights) for kept in promises) or _asks_who(sights)
        else:
            # A reaction or a guess is sent once, and bad Wi-Fi may lose it.
            is_kept = party.script.weather or any(_differs(act.before, each) for each in sights)
        if not is_kept:
            yield Fault("options", f"{act.title} does nothing", person, end)


def options_have_their_question(party, person):
    """Names or cards with no question over them mean nothing."""
    for sight in person.device.sights if person.device.draws_pages else ():
        page = sight.front
        if page and _can_pick(page.asked.buttons) and not isinstance(page.body, Box):
            caption = " ".join(line.text for line in page.caption)
            if page.asked.prompt.strip() not in caption:
                yield Fault("options", f"the options lack: {page.asked.prompt}", person, sight.at)
                return


def no_screen_is_a_dead_end(party, person):
    for sight, end in with_their_ends(party, person) if person.role != "wall" else ():
        page = sight.front
        is_stuck = page and not (sight.banner or _can_pick((*page.asked.buttons, *page.shortcuts)))
        is_the_end = sight.at >= party.referee.over_at or spells(party, person, sight.at, end)
        if is_stuck and end - sight.at > LAG and not is_the_end:
            yield Fault("dead-end", "nothing can be picked", person, sight.at)


def _asks_who(sights):
    """On a shared device, that comes first."""
    fronts = ((sight.front, sight.language) for sight in sights if sight.front)
    return any(reading.is_("{choice}: who?", page.asked.prompt, tongue) for page, tongue in fronts)


def _can_pick(buttons):
    return any(button.available for button in buttons)


def _was_overtaken(person, act, sights):
    """Another question was on its way as the pick was made, and so the pick was dropped."""
    if isinstance(person.device, Browser):
        return any(act.at <= sight.at < act.at + CROSSING for sight in sights)
    return any(reading.has(sight.lines, sight.language, _MOVED_ON) for sight in sights)


def _differs(before, after):
    def gist(sight):
        return [page._replace(heading=page.heading.title) for page in sight.pages]

    return after is not before and (after.notices or after.lines or gist(before) != gist(after))
