"""Simulating an evening, and checking it."""

import gc
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.simulator import world
from tests.simulator.checks import (
    claims,
    drawing,
    ending,
    options,
    results,
    running,
    seats,
    sharing,
    teams,
    truth,
)
from tests.simulator.checks.faults import Fault
from tests.simulator.party import Party

OF_THE_EVENING = (
    running.nothing_raises,
    running.games_are_dealt_once,
    running.the_evening_ends,
    results.all_copies_agree,
    teams.the_results_have_the_teams,
    drawing.textual_draws_every_shape,
)
OF_EACH_DEVICE = (
    drawing.lines_and_templates_draw_every_page,
    truth.names_are_real,
    truth.standings_are_right,
    teams.teams_are_placed_right,
    truth.hands_stay_secret,
    sharing.hands_are_covered,
    sharing.sharers_sit_together,
    claims.sentences_are_true,
    running.a_second_deal_is_explained,
    options.options_do_what_they_say,
    options.options_have_their_question,
    options.no_screen_is_a_dead_end,
    ending.everyone_sees_the_end,
    results.phones_keep_the_same_results,
)
OF_EACH_PERSON = (seats.nobody_loses_a_seat, seats.those_who_wait_can_read_why)
# Journals are synced at every move, which on a disk takes far longer than the move.
IN_MEMORY = "/dev/shm" if Path("/dev/shm").is_dir() else None


class Outcome(NamedTuple):
    party: Party
    faults: list[Fault]


def simulate(script):
    with tempfile.TemporaryDirectory(dir=IN_MEMORY) as folder, _collecting_seldom():
        party = Party(script, Path(folder))
        with world.on_this(party.network):
            world.run_in_virtual_time(party.take_place())
        ending.note_who_is_stranded(party)
        faults = [fault for check in OF_THE_EVENING for fault in check(party)]
        faults += [f for check in OF_EACH_DEVICE for p in party.owners for f in check(party, p)]
        faults += [f for check in OF_EACH_PERSON for p in party.people for f in check(party, p)]
    return Outcome(party, sorted(faults, key=lambda fault: fault.at))


@contextmanager
def _collecting_seldom():
    """Every page is kept to the end, so there is little garbage to find."""
    before = gc.get_threshold()
    gc.set_threshold(500_000)
    try:
        yield
    finally:
        gc.set_threshold(*before)
