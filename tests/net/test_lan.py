"""Several laptops on a router with no internet: each is a network namespace."""

import json
import os
import sys
from pathlib import Path

import pytest

from pan_lan.net.address import parse_address
from tests.support.cut_link import cut_and_heal
from tests.support.namespaces import Lan, why_no_namespaces
from tests.support.processes import Process

pytestmark = pytest.mark.thorough

ONE_GAME = ("--seats", 2, "--bots", 1, "--games", 1)


@pytest.fixture(autouse=True)
def lan():
    if why := why_no_namespaces():
        pytest.skip(why)
    with Lan() as lan:
        yield lan


@pytest.fixture
def kitchen(lan):
    return lan.laptop("192.168.7.2")


@pytest.fixture
def sofa(lan):
    return lan.laptop("192.168.7.3")


def until_found(pan_lan, *words, **options):
    """A command looks around for three seconds, which a host on a busy machine can miss."""
    for _ in range(5):
        process = pan_lan.run(*words, **options)
        if "no table answers" not in (process.stdout + process.stderr).lower():
            break
    return process


def test_a_bot_given_no_address_finds_the_table_and_plays(pan_lan, kitchen, sofa, broker):
    host = pan_lan.host(*ONE_GAME, *broker, **kitchen.there)
    bot = until_found(pan_lan, "bot", "--json", **sofa.there)
    assert bot.events("game_over")[0]["winner"] == host.event("game_over")["winner"]


def test_guests_whose_wifi_is_still_coming_up_keep_trying_and_say_so(pan_lan, kitchen, sofa):
    sofa.ip("link set wlan0 down")
    host = pan_lan.host(**kitchen.there)
    looking = pan_lan.start("join", "--plain", **sofa.there)
    typed = pan_lan.start("watch", host.address, "--plain", **sofa.there)
    bot = pan_lan.bot(host.address, "Sam", **sofa.there)
    typed.popen.stdin.close()
    looking.line("Looking for a table nearby…")
    typed.line(f"Joining {host.address}…")
    bot.complaint(f"Joining {host.address}…")
    sofa.ip("link set wlan0 up")
    assert looking.line("(you)") and typed.line("(you)") and bot.event("joined")


def test_a_docker_bridge_and_a_vpn_are_not_what_guests_are_given(pan_lan, lan):
    def docker(laptop):
        laptop.add_device("docker0", "172.17.0.1/16")

    def docker_and_vpn(laptop):
        docker(laptop)
        laptop.add_device("tun0", "10.8.0.2/24")
        laptop.ip("route add default dev tun0")

    kitchen, sofa = lan.laptop("192.168.7.2", docker_and_vpn), lan.laptop("192.168.7.3", docker)
    host = pan_lan.host(*ONE_GAME, **kitchen.there)
    assert parse_address(host.address).host == "192.168.7.2"
    listed = until_found(pan_lan, "tables", "--json", **sofa.there)
    assert [json.loads(line)["address"] for line in listed.out] == [host.address]


def test_guests_follow_a_host_whose_address_changes(pan_lan, kitchen, sofa):
    host = pan_lan.host("--seats", 2, "--games", 1, **kitchen.there)
    ana = pan_lan.bot(host.address, "Ana", **sofa.there)
    ana.event("joined")
    kitchen.move_to("192.168.7.99")
    ben = until_found(pan_lan, "bot", "--json", **sofa.there)
    winner = host.event("game_over")["winner"]
    assert ana.event("game_over")["winner"] == ben.events("game_over")[0]["winner"] == winner


def test_the_list_follows_tables_as_they_open_fill_end_and_die(pan_lan, kitchen, sofa):
    command = [*sofa.prefix, sys.executable, "-m", "tests.support.lookout"]
    lookout = Process(command, Path(__file__).parents[2], {})
    try:
        ana = pan_lan.host("--name", "Ana", **kitchen.there)
        ben = pan_lan.host("--name", "Ben", "--seats", 3, **kitchen.there)
        lookout.line('["Ana 0/6", "Ben 0/3"]')
        ben.kill()
        pan_lan.bot(ana.address, "Zoe", **sofa.there)
        lookout.line('["Ana 1/6"]')
        ana.popen.terminate()
        lookout.line("[]")
    finally:
        lookout.kill()


def test_of_several_tables_a_bot_takes_none_and_a_person_is_asked(pan_lan, kitchen, sofa):
    hosts = [pan_lan.host("--name", name, **kitchen.there) for name in ("Ana", "Ben")]
    keyboard, terminal = os.openpty()
    in_a_terminal = ("sh", "-c", f'exec "$@" <{os.ttyname(terminal)}', "-")
    until_found(pan_lan, "tables", **sofa.there)
    prefix = (*sofa.prefix, *in_a_terminal)
    person = pan_lan.start("watch", "--plain", "--name", "Zoe", **sofa.there | {"prefix": prefix})
    bot = pan_lan.run("bot", **sofa.there)
    assert bot.code == 1 and all(host.address in bot.stderr for host in hosts)
    person.line("2. Join Ben")
    os.write(keyboard, b"seven\n")
    person.line("Type a number from 1 to 3")
    os.write(keyboard, b"2\n")
    person.line(f"pan-lan join {hosts[1].address}")
    os.close(keyboard)
    os.close(terminal)


def test_with_multicast_blocked_the_way_out_is_the_address(pan_lan, kitchen, sofa):
    sofa.firewall("udp dport 5353")
    host = pan_lan.host(*ONE_GAME, **kitchen.there)
    lost = until_found(pan_lan, "bot", **sofa.there)
    assert lost.code == 1 and "blocks multicast" in lost.stderr
    assert pan_lan.bot(host.address, "Ana", **sofa.there).event("game_over")


def test_the_doctor_blames_the_firewall_of_a_table_that_is_announced(pan_lan, kitchen, sofa):
    host = pan_lan.host(**kitchen.there)
    kitchen.firewall(f"iifname wlan0 tcp dport {parse_address(host.address).port}")
    doctor = until_found(pan_lan, "doctor", host.address, **sofa.there)
    assert doctor.code == 1 and "the host's firewall is in the way" in doctor.stdout


def test_the_doctor_tells_isolation_from_another_network(pan_lan, lan, kitchen, sofa):
    kitchen.cut()
    elsewhere = lan.laptop("10.1.1.3")
    elsewhere.add_device("wg0", "10.8.0.2/24")
    isolated, astray = (
        pan_lan.start("doctor", "192.168.7.2", **laptop.there) for laptop in (sofa, elsewhere)
    )
    assert isolated.wait() == 1 and "Guest Wi-Fi" in isolated.stdout
    assert astray.wait() == 1 and "none of this computer's networks" in astray.stdout
    assert "wg0 10.8.0.2/24: a VPN" in astray.stdout


def test_a_link_cut_with_no_reset_is_noticed_by_both_sides_and_heals(tmp_path):
    [cut] = cut_and_heal([8], "embedded", tmp_path)
    assert cut.guest_noticed and cut.host_noticed
