"""A release and today's code at one table, as real processes.

The release is taken from git history, which a copy of the project need not have. So pytest collects
this file only when it is asked to, as by `.ci/run`.
"""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from pan_lan.store.records import read_record
from tests.release.releases import RELEASES
from tests.support.namespaces import Lan, why_no_namespaces
from tests.support.processes import Launcher

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module", params=RELEASES, ids=lambda release: release.version)
def checkout(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    request.param.check_out(folder)
    return folder


@pytest.fixture
def released(checkout):
    """Like the `pan_lan` fixture. `python -m` looks in the working folder before anywhere else."""
    with Launcher(checkout) as launcher:
        yield launcher


@pytest.fixture(params=["released host", "released guests"])
def sides(request, released, pan_lan):
    """What starts the host, and what starts guests of the other version."""
    return (released, pan_lan) if request.param == "released host" else (pan_lan, released)


def winners(process):
    return [event["winner"] for event in process.events("game_over")]


def test_the_release_is_what_runs_in_its_checkout(checkout):
    command = [sys.executable, "-c", "import pan_lan; print(pan_lan.__file__)"]
    found = subprocess.check_output(command, cwd=checkout, text=True)
    assert Path(found.strip()).is_relative_to(checkout)


@pytest.mark.parametrize(
    "rules",
    [(), ("--skip-cost", "all", "--turn-order", "clockwise", "--no-double-click")],
    ids=["usual rules", "house rules"],
)
def test_bots_of_both_versions_play_whole_games_and_check_each_shuffle(sides, broker, rules):
    (hosts, guests), password = sides, ("--password", "crème")
    host = hosts.host("--seats", 4, "--bots", 1, "--games", 5, *password, *broker, *rules)
    bots = [
        guests.bot(host.address, "Thaïs", "--strategy", "random", *password),
        guests.bot(host.address, "Sam", "--strategy", "bold", *password),
        hosts.bot(host.address, "Ana", *password),
    ]
    assert [process.wait() for process in [host, *bots]] == [0] * 4
    # A bot complains of a shuffle that fails its check.
    assert all(winners(bot) == winners(host) and not bot.stderr for bot in bots)
    paths = [event["record"] for event in host.events("game_over")]
    assert len(paths) == 5 and guests.run("verify", *paths).code == 0
    for record in map(read_record, map(Path, paths)):
        assert not any(entry.auto for entry in record.entries), "a bot was not heard"
        assert sum(map(bool, record.proof.contributions)) == 3


def test_a_table_of_the_other_version_is_listed_and_refuses_a_wrong_password(sides):
    hosts, guests = sides
    host = hosts.host("--name", "Kitchen", "--password", "swordfish")
    assert "Kitchen" in guests.run("tables", host.address).stdout
    stranger = guests.run("bot", host.address, "--password", "tuna")
    assert stranger.code == 1 and "password is missing or wrong" in stranger.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_after_a_signal_released_guests_and_every_bot_exit_0(released, pan_lan, stop):
    host = pan_lan.host("--seats", 3, "--pace", "normal")
    bots = [released.bot(host.address, "Sam"), pan_lan.bot(host.address, "Zoe")]
    person = released.start("join", host.address, "--plain", "--name", "Ana")
    person.line("Trick 1 of 4")
    host.popen.send_signal(stop)
    assert [process.wait() for process in (host, person, *bots)] == [0] * 4


def test_an_evening_that_ctrl_c_stopped_in_the_release_is_resumed(released, pan_lan):
    older = released.host()
    older.kill()
    old = released.host("--seats", 2, "--bots", 2, "--level", "bold")
    old.event("game_over")
    old.popen.send_signal(signal.SIGINT)
    assert old.wait() == 0
    new = pan_lan.host("--resume")
    assert new.address == old.address
    assert new.event("game_over")["game"] >= old.events("game_over")[-1]["game"]


def test_a_released_bot_plays_on_when_its_host_is_killed_upgraded_and_resumed(released, pan_lan):
    old = released.host("--seats", 2, "--games", 2)
    bot = released.bot(old.address, "Sam")
    bot.event("joined")
    old.kill()
    new = pan_lan.host("--resume")
    newcomer = pan_lan.bot(new.address, "Ana")
    assert [process.wait() for process in (new, bot, newcomer)] == [0] * 3
    assert new.address == old.address and len(winners(new)) == 2 and winners(bot) == winners(new)


def test_released_bots_play_a_tournament_at_table_1(released, pan_lan):
    host = pan_lan.host("--rounds", 3, "--players", 8, "--bots", 4, "--level", "bold")
    old = [released.bot(host.address, name) for name in ("Sam", "Thaïs")]
    new = [pan_lan.bot(host.address, name) for name in ("Ana", "Zoe")]
    assert [process.wait() for process in (host, *old, *new)] == [0] * 5
    games = host.events("game_over")
    first_table = [game["winner"] for game in games if game["table"] == 1]
    assert len(games) == 7 and host.events("evening_over")[0]["champion"] == first_table[3]
    assert all(winners(bot)[:3] == first_table[:3] for bot in old)
    assert [bot.stderr for bot in (*old, *new)] == [""] * 4
    for record in (read_record(Path(game["record"])) for game in games):
        assert not any(entry.auto for entry in record.entries), "a bot was not heard"


def test_a_guest_of_a_released_host_keeps_the_wins_and_games(released, pan_lan, tmp_path):
    host = released.host("--seats", 2, "--bots", 1, "--games", 1, "--turn-seconds", 0.05)
    apart = {"PAN_LAN_HOME": str(tmp_path / "guest")}
    assert pan_lan.start("join", host.address, "--plain", "--name", "Ana", env=apart).wait() == 0
    rows = list(map(json.loads, pan_lan.run("results", "--json", env=apart).out))
    assert host.wait() == 0 and rows[0]["name"] == winners(host)[0]
    assert [(row["points"], row["wins"], row["games"]) for row in rows] == [(0, 1, 1), (0, 0, 1)]


@pytest.fixture
def lan(monkeypatch):
    # A game at a pace that leaves time to stop its host takes most of a minute.
    monkeypatch.setattr("tests.support.processes.PATIENCE", 240)
    if why := why_no_namespaces():
        pytest.skip(why)
    with Lan() as lan:
        yield lan


@pytest.mark.timeout(400)
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL], ids=["hand-over", "takeover"])
def test_a_released_bot_finds_the_deputy_by_multicast_and_plays_on(released, pan_lan, lan, stop):
    kitchen, study, sofa = (lan.laptop(f"192.168.7.{number}").there for number in (2, 3, 4))
    plan = ("--seats", 3, "--games", 1, "--pace", "fast", "--turn-seconds", 0)
    host = pan_lan.host(*plan, **kitchen)
    code = ("--code", host.ready["deputy_code"], "--headless", "--json")
    deputy = pan_lan.start("host", "--standby", host.address, *code, **study)
    deputy.event("standing_by")
    old, new = released.bot(host.address, "Sam", **sofa), pan_lan.bot(host.address, "Zoe", **sofa)
    person = pan_lan.start("join", host.address, "--plain", "--name", "Ana", **sofa)
    person.type("\n")
    person.line("Trick 2 of 4")
    host.popen.send_signal(stop)
    person.line("is the host" if stop == signal.SIGTERM else "is dealt again")
    person.type("q\n")
    assert [process.wait() for process in (deputy, old, new)] == [0] * 3
    assert winners(old) == winners(new) == winners(deputy) and "fails its check" not in old.stderr
    record = read_record(Path(deputy.events("game_over")[0]["record"]))
    its_moves = [entry for entry in record.entries if record.players[entry.seat] == "Sam"]
    assert not any(entry.auto for entry in its_moves)


def test_a_code_or_a_deputy_for_a_released_host_is_told_why_not(released, pan_lan):
    host = released.host()
    guest = pan_lan.run("join", host.address, "--plain", "--code", "BCDF-GHJK")
    deputy = pan_lan.run("host", "--standby", host.address, "--headless", "--port", 0)
    assert all(each.code == 1 and "older pan-lan" in each.stderr for each in (guest, deputy))
