"""An outage deposes nobody, and the simulator notices when the deputy's vote is too hasty."""

import pytest

from pan_lan.host.deputy.vote import Vote
from tests.simulator import report
from tests.simulator.checks import drawing
from tests.simulator.evening import simulate
from tests.simulator.script import Mishap, Part, Script

pytestmark = pytest.mark.thorough

THREE_OUTAGES = Script(
    seed=1,
    format="one-table",
    length=3,
    seats=3,
    bots=0,
    pace="fast",
    house_rules=(),
    turn_seconds=45,
    password="",
    host="headless",
    deputy="headless",
    weather=None,
    cast=tuple(Part(name, "player", "plain", "en") for name in ("Ana", "Sam", "Zoé")),
    mishaps=tuple(Mishap("the router drops", share, 20) for share in (0.1, 0.5, 0.9)),
)


@pytest.fixture(autouse=True)
def no_drawing(monkeypatch):
    monkeypatch.setattr(drawing, "SIZES", ())
    monkeypatch.setattr(drawing, "_drawn_shapes", set())


def test_outages_depose_nobody():
    party, faults = simulate(THREE_OUTAGES)
    assert not faults, report.failure(party, faults)
    assert [spell.kind for spell in party.spells] == ["outage"] * 3 and not party.referee.takeovers


@pytest.mark.parametrize(("pace", "lingers"), [("fast", True), ("instant", True), ("fast", False)])
def test_an_evening_that_is_ended_in_an_outage_stays_ended(pace, lingers, monkeypatch):
    if not lingers:
        monkeypatch.setattr("pan_lan.cli.commands.host.LINGER_FOR_A_DEPUTY", 0)
    script = THREE_OUTAGES._replace(
        seats=4,
        pace=pace,
        host="plays",
        cast=(Part("Enzo", "host", "plain", "en"), *THREE_OUTAGES.cast),
        mishaps=(Mishap("the router drops", 0.4, 60), Mishap("the host ends it", "an outage", 1)),
    )
    party, faults = simulate(script)
    if lingers:
        assert not (faults or party.referee.takeovers), report.failure(party, faults)
    else:
        assert "dealt-again" in {fault.check for fault in faults}


def test_a_deputy_hears_of_an_end_in_an_outage_from_the_hosts_podium():
    """Otherwise the phone would wake after the host has gone, and vote for a takeover."""
    script = THREE_OUTAGES._replace(
        host="watches",
        seats=2,
        bots=1,
        cast=(Part("Enzo", "host", "screen", "en"), Part("Ana", "player", "phone", "en")),
        mishaps=(
            Mishap("the router drops", 0.4, 20),
            Mishap("a phone sleeps", "an outage", 300),
            Mishap("the host ends it", "an outage", 1),
        ),
    )
    party, faults = simulate(script)
    assert not (faults or party.referee.takeovers), report.failure(party, faults)


def yves_hands_over_and_leaves(*guests, bots):
    script = THREE_OUTAGES._replace(
        format="tournament",
        length=2,
        seats=4,
        bots=bots,
        host="plays",
        cast=(Part("Yves", "host", "plain", "en"), *guests),
        mishaps=(Mishap("the host stops", 0.3, 60),),
    )
    party, faults = simulate(script)
    assert not faults and party.referee.takeovers, report.failure(party, faults)
    return party


def test_a_host_who_hands_over_and_leaves_is_not_waited_for():
    party = yves_hands_over_and_leaves(THREE_OUTAGES.cast[0], bots=2)
    said = [line for sight in party.who_is("Ana").device.sights for line in sight.lines]
    assert not [line for line in said if "Yves to come back" in line]


def test_a_deputy_waits_when_the_only_player_hands_over_and_leaves():
    party = yves_hands_over_and_leaves(bots=3)
    assert party.gave_up_at < party.referee.over_at


def test_a_vote_that_the_first_calls_carry_is_caught(monkeypatch):
    monkeypatch.setattr(Vote, "is_carried", lambda vote, *both: vote.turnout(*both).is_most)
    assert "dealt-again" in {fault.check for fault in simulate(THREE_OUTAGES).faults}
