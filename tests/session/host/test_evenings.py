"""Real processes, over a real broker."""

import signal
import socket
import sys
from asyncio import to_thread
from pathlib import Path

import pytest

from pan_lan.bots.simple import safe_move
from pan_lan.engine.record import audit, opening, replay, steps
from pan_lan.store.records import past_games, read_record
from pan_lan.store.resuming import unfinished_evenings
from tests.support.games import NAMES
from tests.support.processes import free_port, posix_only
from tests.support.visits import guest_at, is_asked, is_over, scene_where


def winners(process):
    return [event["winner"] for event in process.events("game_over")]


def winner_of(record):
    return record.players[replay(record).board.winner]


def saved_records():
    return [read_record(path) for path in sorted(past_games())]


def test_a_host_and_six_bots_play_five_games_and_name_the_same_winners(pan_lan, broker):
    host = pan_lan.host("--games", 5, *broker)
    strategies = ["random", "cautious", "bold", "expert", "random", "bold"]
    bots = [
        pan_lan.bot(host.address, name, "--strategy", strategy)
        for name, strategy in zip(NAMES, strategies, strict=True)
    ]
    assert [process.wait() for process in [host, *bots]] == [0] * 7
    records = [read_record(Path(event["record"])) for event in host.events("game_over")]
    assert len(records) == 5 and winners(host) == list(map(winner_of, records))
    assert all(winners(bot) == winners(host) and not bot.stderr for bot in bots)
    assert {event["shuffle"] for bot in bots for event in bot.events("game_over")} == {"fair"}
    for record in records:
        audit(record, record.proof)
        assert sorted(record.players) == sorted(NAMES)


@pytest.mark.thorough
async def test_a_host_that_is_killed_again_and_again_loses_nothing(pan_lan, broker):
    command = ("--seats", 3, "--bots", 1, "--games", 3, "--port", free_port(), *broker)
    hosts, seen = [pan_lan.host(*command)], []

    def note(scene):
        seen.append(visit.client.game)
        return scene

    async def kill_and_resume():
        hosts[-1].kill()
        await scene_where(visit, lambda scene: not scene.online)
        hosts.append(await to_thread(pan_lan.host, *command, "--resume"))
        assert hosts[-1].address == hosts[0].address
        await scene_where(visit, lambda scene: scene.online)

    async with guest_at(hosts[0].address) as visit:
        await kill_and_resume()  # In the lobby.
        bot = pan_lan.bot(hosts[0].address, "Sam")
        view = (await scene_where(visit, is_asked)).game.view
        visit.choose(safe_move(view), view)
        await scene_where(visit, lambda scene: note(scene).game.view != view)
        await kill_and_resume()  # Amid the tricks.
        await scene_where(visit, lambda scene: note(scene).game.board.order, playing=True)
        await kill_and_resume()  # At the barrel, wherever the others have got to.
        await scene_where(visit, lambda scene: note(scene).room.result, playing=True)
        await kill_and_resume()  # Between a result and the next deal.
        last = await scene_where(visit, lambda scene: is_over(note(scene)), playing=True)
    assert (hosts[-1].wait(), bot.wait()) == (0, 0)
    records = saved_records()
    assert len(records) == 3 and winners(bot) == list(map(winner_of, records))
    assert [person.games for person in last.room.people] == [3, 3, 3]
    assert last.checked.verdict != "rigged"
    boards = [[opening(r).board, *(step.after.board for step in steps(r))] for r in records]
    assert all(boards[game.number - 1][game.step] == game.board for game in seen)


def test_a_record_that_a_crash_cut_off_is_written_on_resuming_and_no_game_is_added(pan_lan):
    command = ("host", "--headless", "--json", "--pace", "instant", "--port", 0)
    command += ("--seats", 2, "--bots", 2, "--level", "bold", "--games", 2)
    assert pan_lan.run(*command).code == 0
    records = saved_records()
    max(past_games()).unlink()
    resumed = pan_lan.run(*command, "--resume")
    assert resumed.code == 0 and len(records) == 2 and saved_records() == records
    assert winners(resumed) == [winner_of(records[1])]


async def test_a_killed_client_comes_back_to_its_seat(pan_lan, broker):
    host = pan_lan.host("--seats", 2, "--games", 1, *broker)
    async with guest_at(host.address) as visit:
        bot = pan_lan.bot(host.address, "Sam")
        await scene_where(visit, lambda scene: scene.game and scene.game.board.to_move == (0,))
        bot.kill()
        again = pan_lan.bot(host.address, "Sam")
        assert (await to_thread(again.event, "joined"))["name"] == "Sam"
        await scene_where(visit, is_over, playing=True)
    assert (host.wait(), again.wait()) == (0, 0) and winners(again) == winners(host)
    assert saved_records()[0].players == ("Ana", "Sam")


@pytest.mark.thorough
async def test_an_external_broker_that_is_killed_costs_only_a_pause(pan_lan, broker, tmp_path):
    def start_broker():
        """Another host's broker serves as well as any."""
        return pan_lan.host("--port", port, *broker, env={"PAN_LAN_HOME": str(tmp_path / "b")})

    port = free_port()
    carrier = start_broker()
    table = ("--seats", 2, "--bots", 1, "--level", "bold", "--games", 1)
    host = pan_lan.host(*table, "--broker", f"mqtt://127.0.0.1:{port}")
    async with guest_at(host.address) as visit:
        hand = (await scene_where(visit, is_asked)).game.view.hand
        carrier.kill()
        await scene_where(visit, lambda scene: not scene.online)
        await to_thread(start_broker)
        assert (await scene_where(visit, is_asked)).game.view.hand == hand
        last = await scene_where(visit, is_over, playing=True)
    assert host.wait() == 0 and winners(host) == [last.room.result.winner]


@pytest.mark.thorough
def test_a_bare_resume_goes_back_to_the_shared_broker(pan_lan, tmp_path):
    pan_lan.host("--port", port := free_port(), env={"PAN_LAN_HOME": str(tmp_path / "b")})
    host = pan_lan.host("--seats", 2, "--bots", 1, "--broker", f"mqtt://127.0.0.1:{port}")
    host.kill()
    assert pan_lan.host("--resume").address == host.address


def test_a_broker_that_is_not_there_is_named_and_hides_no_crashed_evening(pan_lan):
    crashed = pan_lan.host("--port", free_port())
    crashed.kill()
    closed = f"mqtt://club:secret@127.0.0.1:{free_port()}"
    for choice, words in [(closed, "No broker answers"), ("mosquito", "must be embedded")]:
        host = pan_lan.run("host", "--headless", "--broker", choice)
        assert host.code == 1 and words in host.stderr and "secret" not in host.stderr
    assert pan_lan.host("--resume").address == crashed.address


@posix_only("signals between processes")
def test_ctrl_c_tells_the_guests_and_frees_the_port(pan_lan, broker):
    host = pan_lan.host("--port", port := free_port(), *broker)
    bot = pan_lan.bot(host.address, "Sam")
    bot.event("joined")
    host.popen.send_signal(signal.SIGINT)
    assert (host.wait(), bot.wait()) == (0, 0)
    socket.create_server(("127.0.0.1", port)).close()


@posix_only("signals between processes")
async def test_a_signal_adjourns_and_a_resume_finds_the_guest_at_the_same_card(pan_lan):
    host = pan_lan.host("--seats", 2, "--games", 1, "--port", port := free_port())
    async with guest_at(host.address) as visit:
        bot = pan_lan.bot(host.address, "Sam")
        before = await scene_where(visit, lambda s: is_asked(s) and s.game.board.to_move == (0,))
        host.popen.terminate()
        assert not (await scene_where(visit, lambda scene: scene.adjourned)).room.over
        assert (await to_thread(host.wait), await to_thread(bot.wait)) == (0, 0)
        assert unfinished_evenings()
        resumed = await to_thread(pan_lan.host, "--resume", "--port", port)
        assert (await scene_where(visit, is_asked)).game.view == before.game.view
        again = pan_lan.bot(host.address, "Sam")
        last = await scene_where(visit, is_over, playing=True)
    assert (resumed.wait(), again.wait()) == (0, 0) and last.checked.verdict == "fair"
    assert not unfinished_evenings()


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_a_full_disk_stops_the_host_before_anyone_sees_the_move(pan_lan):
    import resource

    command = ("--seats", 2, "--bots", 1, "--level", "bold", "--games", 1, "--port", free_port())
    host = pan_lan.host(*command)
    async with guest_at(host.address) as visit:
        scene = await scene_where(visit, lambda s: is_asked(s) and s.game.board.to_move == (0,))
        resource.prlimit(host.popen.pid, resource.RLIMIT_FSIZE, (0, 0))
        visit.choose(safe_move(scene.game.view), scene.game.view)
        assert await to_thread(host.wait) == 1 and "host --resume" in host.stderr
        assert (await scene_where(visit, lambda s: not s.online)).game.board == scene.game.board
        resumed = await to_thread(pan_lan.host, *command, "--resume")
        assert (await scene_where(visit, is_asked)).game.view == scene.game.view
        await scene_where(visit, is_over, playing=True)
    assert resumed.wait() == 0 and len(saved_records()) == 1


@posix_only("signals between processes")
async def test_one_table_meets_each_mistake_with_a_sentence_and_plays_on(pan_lan, home):
    table = ("--seats", 2, "--bots", 1, "--level", "bold", "--games", 1)
    host = pan_lan.host(*table, "--port", port := free_port(), "--password", "swordfish")
    async with guest_at(host.address, password="swordfish") as visit:
        await scene_where(visit, is_asked)
        mistakes = {
            "is in use or reserved": ("host", "--headless", "--port", port),
            "Another host is running": ("host", "--headless", "--resume"),
            "password is missing or wrong": ("bot", host.address, "--password", "tuna"),
        }
        for sentence, command in mistakes.items():
            process = await to_thread(pan_lan.run, *command)
            assert process.code == 1 and sentence in process.stderr
        late = pan_lan.bot(host.address, "Sam", "--password", "swordfish")
        await to_thread(late.event, "joined")
        private = [*home.glob("journals/*"), *home.glob("keys/*.json"), home / "journals"]
        assert len(private) >= 4 and not any(path.stat().st_mode & 0o077 for path in private)
        await scene_where(visit, is_over, playing=True)
    assert (host.wait(), late.wait()) == (0, 0) and len(winners(host)) == 1
    assert "The table is full" in late.stderr


def test_a_faulty_strategy_is_pointed_at_and_play_goes_on(pan_lan, tmp_path):
    (tmp_path / "mine.py").write_text(
        "from pan_lan import Pull\n"
        "class Mine:\n"
        "    def choose(self, view):\n"
        "        if len(view.hand) == 4:\n"
        "            return Pull()\n"
        "        return 1 / 0\n"
    )
    host = pan_lan.host("--seats", 2, "--bots", 1, "--level", "bold", "--games", 2)
    bot = pan_lan.bot(host.address, "Sam", "--strategy", "mine.py:Mine")
    assert (host.wait(), bot.wait()) == (0, 0) and len(winners(bot)) == 2
    assert 'mine.py", line 6, in choose' in bot.stderr
    assert "mine.py:5" in bot.stderr and "mine.py:6" in bot.stderr
    assert bot.stderr.count("mine.py:") == 5 and "safe moves replace" in bot.stderr
