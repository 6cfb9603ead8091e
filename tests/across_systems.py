"""Windows' Python, under Wine, at one table with this system's.

It needs `scripts/wine`, so pytest collects this file only when it is asked to, as by `.ci/run`.
"""

import json
from pathlib import Path

import pytest

from tests.support.processes import Launcher

pytestmark = pytest.mark.thorough

WINE = Path(__file__).parents[1] / "scripts" / "wine"


@pytest.fixture
def windows(tmp_path, monkeypatch):
    (folder := tmp_path / "windows").mkdir()
    with Launcher(folder, WINE, {"PAN_LAN_HOME": "home"}) as launcher:
        yield launcher


@pytest.mark.parametrize("host_is", ["windows", "this system"])
def test_an_evening_with_a_final_is_played_across_systems(windows, pan_lan, host_is):
    hosts, guests = (windows, pan_lan) if host_is == "windows" else (pan_lan, windows)
    password = ("--password", "pa$$wörd*")
    plan = ("--rounds", 1, "--players", 7, "--bots", 4, "--turn-seconds", 0)
    host = hosts.host(*plan, *password)
    bots = [each.bot(host.address, "Zoé", *password) for each in (guests, hosts)]
    person = guests.start("join", host.address, "--plain", "--name", "Thaïs", *password)
    while "The evening is over" not in (line := person.line()):
        if "[Enter]" in line:
            person.type("\r\n")
    assert [process.wait() for process in (host, person, *bots)] == [0] * 4
    assert "Thaïs (you)" in person.stdout and "fair" in person.stdout
    assert {game["shuffle"] for bot in bots for game in bot.events("game_over")} == {"fair"}
    (over,) = host.events("evening_over")
    assert ("\\" in over["results"]) == (host_is == "windows")
    assert (
        f'"place": 1, "name": {json.dumps(over["champion"])}'
        in guests.run("results", "--json").stdout
    )
