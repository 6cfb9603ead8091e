"""A few simulated evenings, and proof that each check can fail. `.ci/run` simulates more."""

import pytest
from msgspec.structs import replace

from pan_lan.host.game.dealer import Dealer
from pan_lan.host.rounds import seating
from pan_lan.host.scoring import points, ranking
from pan_lan.presentation import teams
from pan_lan.presentation.displays import standings
from pan_lan.presentation.presenters.table import TablePresenter
from pan_lan.presentation.words import evening as words
from pan_lan.protocol.room import Room
from pan_lan.tui.drawing import players
from tests.simulator import report
from tests.simulator.checks import drawing
from tests.simulator.evening import simulate
from tests.simulator.script import Mishap, Part, Script, script_of

A_SHORT_TOURNAMENT = Script(
    seed=1,
    format="tournament",
    length=1,
    seats=4,
    bots=2,
    pace="fast",
    house_rules=(),
    turn_seconds=45,
    password="",
    host="plays",
    deputy="none",
    weather=None,
    cast=(
        Part("Ana", "host", "screen", "en"),
        Part("Sam", "explorer", "phone", "fr"),
        Part("Zoé", "player", "plain", "fr"),
        Part("Papy", "watcher", "screen", "en"),
        Part("Wall", "wall", "television", "en"),
    ),
    mishaps=(),
)


def require_no_fault(script):
    party, faults = simulate(script)
    assert not faults, report.failure(party, faults)
    return party


@pytest.mark.thorough
def test_a_tournament_is_right_on_every_device_through_a_crash_and_a_pause():
    mishaps = (
        Mishap("the host pauses", "a break", 10),
        Mishap("the host crashes", "the last move", 5),
    )
    party = require_no_fault(A_SHORT_TOURNAMENT._replace(mishaps=mishaps))
    assert [spell.kind for spell in party.spells] == ["host lost"] and party.referee.pauses
    assert party.referee.final_standings.podium


@pytest.mark.parametrize("seed", [3, 9])
def test_nobody_is_shown_the_wrong_thing(seed):
    require_no_fault(script_of(seed))


@pytest.mark.thorough
@pytest.mark.parametrize("when", ["a break", "the deal of the final"])
def test_a_resumed_host_stays_for_a_phone_that_has_slept_since_before_the_crash(when):
    mishaps = (Mishap("a phone sleeps", 0, 240), Mishap("the host crashes", when, 5))
    cast = tuple(Part(name, "player", "phone", "en") for name in ("Ana", "Sam", "Zoé"))
    script = A_SHORT_TOURNAMENT._replace(host="headless", length=2, cast=cast, mishaps=mishaps)
    party = require_no_fault(script)
    (sleep,) = (
        spell for person in party.people for spell in person.spells if spell.kind == "asleep"
    )
    assert sleep.start < party.spells[0].start and party.referee.over_at < sleep.end


def the_biggest_team_wins(patch):
    patch.setattr(teams, "Fraction", lambda points=0, games=1: points)


def the_first_game_decides_the_final(patch):
    def first_only(evening, person, every_game=points.in_the_final):
        return every_game(evening, person)[:1]

    patch.setattr(points, "in_the_final", first_only)
    patch.setattr(ranking, "in_the_final", first_only)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("plant", "check"),
    [(None, None), (the_biggest_team_wins, "teams"), (the_first_game_decides_the_final, "results")],
)
def test_the_referee_works_out_the_teams_and_a_longer_final_by_itself(plant, check, monkeypatch):
    if plant:
        plant(monkeypatch)
    script = A_SHORT_TOURNAMENT._replace(bots=4, minutes=5, final_games=3, teams=3)
    party, faults = simulate(script)
    assert check in ({fault.check for fault in faults} or {None}), report.failure(party, faults)


@pytest.mark.thorough
def test_a_seed_gives_the_same_evening_again():
    def everything_seen():
        return [report.seen_by(person) for person in simulate(script_of(2)).party.people]

    assert everything_seen() == everything_seen()


def a_point_too_many(patch):
    patch.setitem(points.POINTS, 3, (13, 6, 0))
    patch.setitem(points.POINTS, 2, (13, 0))


def the_runner_up_is_cheered(patch):
    def cheer(scene):
        return words._("{name} is the champion!").format(name=scene.room.standings[1].name)

    patch.setattr(words, "champion", cheer)


def a_watcher_is_shown_a_hand(patch):
    """Every page is built with the latest hand that any guest was asked to play from."""
    ask, latest = TablePresenter._question, []

    def question(presenter):
        asked = ask(presenter)
        if any(option.card for option in asked.options) and presenter._scene.game.view.hand:
            latest[:] = [asked]
        return latest[0] if latest and not presenter._scene.wants_a_seat else asked

    patch.setattr(TablePresenter, "_question", question)


def a_guest_is_never_seated(patch):
    ready = seating.ready
    patch.setattr(seating, "ready", lambda *both: [m for m in ready(*both) if m.name != "Zoé"])


def a_watcher_is_told_nothing(patch):
    patch.setattr(words, "_place_in_queue", lambda scene: "")


def names_are_lost(patch):
    patch.setattr(Room, "name", lambda room, person: "?")


def the_pause_button_is_dead(patch):
    send = TablePresenter._send

    def all_but_a_pause(presenter, player, request):
        if type(request).__name__ != "Pause":
            send(presenter, player, request)

    patch.setattr(TablePresenter, "_send", all_but_a_pause)


def the_podium_is_a_result(patch):
    patch.setattr(TablePresenter, "_moment", property(_never_the_podium))


def _never_the_podium(presenter, moment=TablePresenter._moment.fget):
    return "result" if presenter._scene.room.over else moment(presenter)


def a_guests_file_has_another_champion(patch):
    from pan_lan.session.guest import saving

    class Wrong(saving.ResultsFile):
        def update(self, room):
            places = (replace(row, place=1) for row in room.standings)
            super().update(replace(room, standings=tuple(places)))

    patch.setattr(saving, "ResultsFile", Wrong)


def the_screen_cannot_draw_a_pile(patch):
    patch.setattr(drawing, "_drawn_shapes", set())
    patch.setattr(players, "_pile", None)


def no_bot_ever_moves(patch):
    patch.setattr(Dealer, "next_due", lambda dealer, evening: None)


def the_podium_raises(patch):
    patch.setattr(standings.evening, "awards", None)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("plant", "check"),
    [
        (a_point_too_many, "standings"),
        (the_runner_up_is_cheered, "untrue"),
        (a_watcher_is_shown_a_hand, "hands"),
        (a_guest_is_never_seated, "seats"),
        (a_watcher_is_told_nothing, "told-why"),
        (names_are_lost, "names"),
        (the_pause_button_is_dead, "options"),
        (the_podium_is_a_result, "podium"),
        (a_guests_file_has_another_champion, "results"),
        (the_screen_cannot_draw_a_pile, "draws"),
        (no_bot_ever_moves, "ends"),
        (the_podium_raises, "raises"),
    ],
)
def test_a_planted_fault_is_caught(plant, check, monkeypatch):
    if check != "draws":
        monkeypatch.setattr(drawing, "SIZES", ())
        monkeypatch.setattr(drawing, "_drawn_shapes", set())
    plant(monkeypatch)
    script = A_SHORT_TOURNAMENT._replace(mishaps=(Mishap("the host pauses", "a break", 10),))
    party, faults = simulate(script)
    assert check in {fault.check for fault in faults}
    assert f"--replay {script.seed}" in report.failure(party, faults)
