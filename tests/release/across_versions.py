"""A release and today's code at one table, as real processes.

The release is taken from git history, which a copy of the project need not have. So pytest collects
this file only when it is asked to, as by `.ci/run`.
"""

import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from pan_lan.store.records import read_record
from tests.release.releases import every_release, every_release_with, every_release_without
from tests.support.namespaces import Lan, why_no_namespaces
from tests.support.processes import Launcher, free_port
from tests.support.visits import guest_at, is_asked, is_over, scene_where

pytestmark = pytest.mark.thorough


@pytest.fixture
def checkout(release, tmp_path_factory):
    folder = tmp_path_factory.getbasetemp() / f"release-{release.version}"
    if not folder.exists():
        release.check_out(folder)
    return folder


@pytest.fixture
def released(checkout):
    """Like the `pan_lan` fixture. A host's child processes need the path to find the release."""
    with Launcher(checkout, env={"PYTHONPATH": str(checkout)}) as launcher:
        yield launcher


@pytest.fixture(params=["released host", "released guests"])
def sides(request, released, pan_lan):
    """What starts the host, and what starts guests of the other version."""
    return (released, pan_lan) if request.param == "released host" else (pan_lan, released)


def winners(process):
    return [event["winner"] for event in process.events("game_over")]


def apart(tmp_path, name):
    """The data folder of another computer."""
    return {"env": {"PAN_LAN_HOME": str(tmp_path / name)}}


def standings(launcher, **options):
    return list(map(json.loads, launcher.run("results", "--json", **options).out))


@every_release
def test_the_release_is_what_runs_in_its_checkout(checkout):
    command = [sys.executable, "-c", "import pan_lan; print(pan_lan.__file__)"]
    found = subprocess.check_output(command, cwd=checkout, text=True)
    assert Path(found.strip()).is_relative_to(checkout)


@every_release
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


@every_release
def test_a_table_of_the_other_version_is_listed_and_refuses_a_wrong_password(sides):
    hosts, guests = sides
    host = hosts.host("--name", "Kitchen", "--password", "swordfish")
    assert "Kitchen" in guests.run("tables", host.address).stdout
    stranger = guests.run("bot", host.address, "--password", "tuna")
    assert stranger.code == 1 and "password is missing or wrong" in stranger.stderr


@every_release_without("adjourn")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_after_a_signal_released_guests_and_every_bot_exit_0(released, pan_lan, stop):
    host = pan_lan.host("--seats", 3, "--pace", "normal")
    bots = [released.bot(host.address, "Sam"), pan_lan.bot(host.address, "Zoe")]
    person = released.start("join", host.address, "--plain", "--name", "Ana")
    person.line("Trick 1 of 4")
    host.popen.send_signal(stop)
    assert [process.wait() for process in (host, person, *bots)] == [0] * 4


@every_release_with("adjourn")
def test_after_a_signal_a_bot_exits_0_and_a_person_waits_for_the_resume(sides):
    hosts, guests = sides
    host = hosts.host("--seats", 2, "--turn-seconds", 0, "--port", free_port())
    bot = guests.bot(host.address, "Sam")
    person = guests.start("join", host.address, "--plain", "--name", "Ana")
    person.line("Trick 1 of 4")
    host.popen.terminate()
    assert [host.wait(), bot.wait()] == [0, 0]
    person.line("stopped for now")
    hosts.host("--resume")
    guests.bot(host.address, "Sam")
    person.line("Trick 1 of 4")
    person.type("1\n")
    person.line("Trick 2 of 4")


@every_release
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


@every_release
def test_a_released_bot_plays_on_when_its_host_is_killed_upgraded_and_resumed(released, pan_lan):
    old = released.host("--seats", 2, "--games", 2)
    bot = released.bot(old.address, "Sam")
    bot.event("joined")
    old.kill()
    new = pan_lan.host("--resume")
    newcomer = pan_lan.bot(new.address, "Ana")
    assert [process.wait() for process in (new, bot, newcomer)] == [0] * 3
    assert new.address == old.address and len(winners(new)) == 2 and winners(bot) == winners(new)


@every_release_without("tables")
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


@every_release_without("tables")
def test_a_released_guest_is_shown_nobody_but_the_champion_at_the_end(released, pan_lan):
    host = pan_lan.host("--rounds", 2, "--players", 7, "--bots", 6, "--turn-seconds", 0.05)
    guest = released.start("join", host.address, "--plain", "--name", "Ana")
    assert [host.wait(), guest.wait()] == [0, 0]
    ranked = re.findall(r"^\d+\) (.+): \d+ wins?,", guest.stdout.rpartition(" wins!")[2], re.M)
    assert ranked == [host.events("evening_over")[0]["champion"]]


@every_release_with("tables")
def test_the_release_reads_the_results_of_today(released, pan_lan):
    host = pan_lan.host("--rounds", 2, "--players", 7, "--bots", 7, "--level", "bold")
    assert host.wait() == 0
    assert json.loads(Path(host.events("evening_over")[0]["results"]).read_bytes())["revision"]
    assert standings(released) == standings(pan_lan) and len(standings(released)) == 7


@every_release_without("tables")
def test_a_guest_of_a_released_host_keeps_the_wins_and_games(released, pan_lan, tmp_path):
    host = released.host("--seats", 2, "--bots", 1, "--games", 1, "--turn-seconds", 0.05)
    laptop = apart(tmp_path, "guest")
    assert pan_lan.start("join", host.address, "--plain", "--name", "Ana", **laptop).wait() == 0
    rows = standings(pan_lan, **laptop)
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


@every_release_without("deputy")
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


@every_release_without("codes")
def test_a_code_or_a_deputy_for_a_released_host_is_told_why_not(released, pan_lan):
    host = released.host()
    guest = pan_lan.run("join", host.address, "--plain", "--code", "BCDF-GHJK")
    deputy = pan_lan.run("host", "--standby", host.address, "--headless", "--port", 0)
    assert all(each.code == 1 and "older pan-lan" in each.stderr for each in (guest, deputy))


@every_release_with("tables")
def test_bots_of_the_other_version_play_a_tournament_at_every_table(sides, broker):
    hosts, guests = sides
    host = hosts.host("--rounds", 3, "--players", 7, "--seats", 4, "--bots", 1, *broker)
    # Five cannot all sit at a table of four.
    names = ["Thaïs", "Sam", "Zoe", "Tom", "Noor"]
    bots = [*(guests.bot(host.address, name) for name in names), hosts.bot(host.address, "Ana")]
    assert [process.wait() for process in (host, *bots)] == [0] * 7
    games = {game["game"]: game for game in host.events("game_over")}
    assert len(games) == 7 and host.events("evening_over")[0]["champion"] == games[7]["winner"]
    records = {number: read_record(Path(game["record"])) for number, game in games.items()}
    for name, bot in zip([*names, "Ana"], bots, strict=True):
        told = {line["game"]: (line["winner"], line["shuffle"]) for line in bot.events("game_over")}
        its_games = [number for number, record in records.items() if name in record.players]
        assert len(its_games) >= 3 and not bot.stderr
        assert [told[n] for n in its_games] == [(games[n]["winner"], "fair") for n in its_games]
    for record in records.values():
        assert not any(entry.auto for entry in record.entries), "a bot was not heard"


@every_release_with("codes")
def test_a_co_host_of_the_other_version_deals_a_tournament_and_keeps_its_results(sides, tmp_path):
    (hosts, guests), laptop = sides, apart(tmp_path, "co-host")
    host = hosts.host("--rounds", 1, "--bots", 7, "--level", "bold")
    stranger = guests.run("join", host.address, "--plain", "--code", host.ready["deputy_code"])
    assert stranger.code == 1 and "That code is wrong" in stranger.stderr
    co_host = guests.start("watch", host.address, "--plain", "--code", host.ready["code"], **laptop)
    co_host.line("Deal round 1")
    co_host.type("1\n")
    assert [host.wait(), co_host.wait()] == [0, 0] and len(host.events("game_over")) == 3
    assert standings(guests, **laptop) == standings(hosts) and len(standings(hosts)) == 7


@every_release_with("deputy")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL], ids=["hand-over", "takeover"])
async def test_a_deputy_of_the_other_version_carries_a_tournament_on(sides, tmp_path, stop):
    (hosts, deputies), laptop = sides, apart(tmp_path, "deputy")
    host = hosts.host("--rounds", 2, "--players", 7, "--bots", 4, "--turn-seconds", 0)
    code = ("--code", host.ready["deputy_code"], "--headless", "--json", "--port", 0)
    deputy = deputies.start("host", "--standby", host.address, *code, **laptop)
    deputy.event("standing_by")
    bots = [hosts.bot(host.address, "Sam"), deputies.bot(host.address, "Zoe")]
    # The tournament waits for this guest's moves, so it is stopped in its second round.
    async with guest_at(host.address) as ana:
        before = await scene_where(ana, lambda s: is_asked(s) and s.room.rounds.round == 2, True)
        host.popen.send_signal(stop)
        after = await scene_where(ana, lambda scene: scene.room.takeover)
        assert after.room.takeover.dealt_again == (stop == signal.SIGKILL)
        if stop == signal.SIGTERM:
            assert (await scene_where(ana, is_asked)).game.view.hand == before.game.view.hand
        end = await scene_where(ana, is_over, playing=True)
    assert [process.wait() for process in (deputy, *bots)] == [0] * 3
    assert not any("fails its check" in bot.stderr for bot in bots)
    assert deputy.events("evening_over")[0]["champion"] == end.room.name(end.room.champion)
    assert first_round(end) == first_round(before)
    assert [row["games"] for row in standings(deputies, **laptop)] == [2] * 7


@every_release
def test_two_people_on_one_laptop_play_at_a_released_hosts_table(released, pan_lan):
    host = released.host("--seats", 2, "--games", 1)
    laptop = pan_lan.start("join", host.address, "--plain", "--name", "Ana", "--with", "Léa")
    laptop.type("\n" * 500)
    assert [host.wait(), laptop.wait()] == [0, 0] and "Pass it to Léa" in laptop.stdout
    record = read_record(Path(host.events("game_over")[0]["record"]))
    assert record.players == ("Ana", "Léa") and not any(entry.auto for entry in record.entries)


@every_release_with("tables")
def test_a_released_host_of_several_tables_gets_one_person_a_device(released, pan_lan):
    host = released.host("--rounds", 1)
    laptop = pan_lan.start("join", host.address, "--plain", "--name", "Ana", "--with", "Léa")
    laptop.line("Léa cannot play here. The host's pan-lan is too old")
    assert "At the table: Ana (you)." in laptop.stdout


@every_release
def test_released_guests_play_by_the_clock_in_teams_and_are_given_the_true_champion(
    release, released, pan_lan, tmp_path
):
    night = "--minutes", 1, "--final", 3, "--teams", 2
    host = pan_lan.host(*night, "--players", 4, "--bots", 1, "--turn-seconds", 0.02)
    laptop, bots = apart(tmp_path, "guest"), [released.bot(host.address, "Sam")]
    bots.append(pan_lan.bot(host.address, "Zoe", "--team", "Sales"))
    guest = released.start("join", host.address, "--plain", "--name", "Ana", **laptop)
    assert [process.wait() for process in (host, guest, *bots)] == [0] * 4
    games, champion = host.events("game_over"), host.events("evening_over")[0]["champion"]
    assert [game["round"] == "final" for game in games[-4:]] == [False, True, True, True]
    assert winners(bots[0])[: len(games) - 3] == winners(host)[:-3] and not bots[0].stderr
    assert re.findall(r"^1\) (.+?):", guest.stdout, re.M)[-1] == champion
    assert "rigged" not in guest.stdout and "no sense" not in guest.stdout
    ours = standings(pan_lan)
    assert {row.pop("team") for row in ours} == {"Sales", "Lions"}
    assert "tables" not in release.features or standings(released, **laptop) == ours


@every_release_with("deputy")
def test_a_released_deputy_is_declined_by_an_evening_that_it_would_get_wrong(
    released, pan_lan, tmp_path
):
    host = pan_lan.host("--minutes", 30)
    code = ("--code", host.ready["deputy_code"], "--headless", "--port", 0, "--name", "Box")
    assert (
        released.run("host", "--standby", host.address, *code, **apart(tmp_path, "box")).code == 1
    )
    host.popen.terminate()
    assert host.wait() == 0 and "Box cannot be the deputy" in host.stderr


@every_release
def test_a_team_for_a_released_host_is_told_why_not(released, pan_lan):
    bot = pan_lan.run("bot", released.host().address, "--team", "Sales")
    assert bot.code == 1 and "Leave out --team" in bot.stderr


def first_round(scene):
    return {row.name: row.rounds[0] for row in scene.room.standings}
