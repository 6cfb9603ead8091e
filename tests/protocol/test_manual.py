"""docs/protocol.md and docs/shuffle.md say what the code does."""

import json
import re
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from typing import get_args

import msgpack
import msgspec
from msgspec import inspect

from pan_lan.engine import chance
from pan_lan.engine.proof import Proof, commit
from pan_lan.net.address import parse_address
from pan_lan.protocol import topics, wire
from pan_lan.protocol.keys import GuestKey, HostKey, password_token
from pan_lan.protocol.news import Broadcast, EveningNotice, Reason, Reply, Signed
from pan_lan.protocol.requests import RequestEnvelope
from pan_lan.protocol.topics import Packet
from pan_lan.store.records import read_record
from tests.support.processes import PATIENCE

DOCS = Path(__file__).parents[2] / "docs"
PROTOCOL = (DOCS / "protocol.md").read_text(encoding="utf-8")
SHUFFLE = (DOCS / "shuffle.md").read_text(encoding="utf-8")


def vectors(page):
    block = page.partition("## Test vector")[2].split("```")[1]
    return dict(line.split(maxsplit=1) for line in re.sub(r"\n +", "", block).strip().splitlines())


def test_the_protocols_vectors_are_what_is_sealed_and_opened():
    given = vectors(PROTOCOL)
    table_id, reply_topic = given.pop("table"), given.pop("reply_topic")
    given = {name: bytes.fromhex(value) for name, value in given.items()}
    host, guest = HostKey(b"\1" * 32), GuestKey(given["guest_secret"])
    box = guest.box_with(given["box_key"])
    assert (host.evening_id, topics.replies(host.evening_id, guest.public)) == (
        table_id,
        reply_topic,
    )
    assert (host.verify_key, guest.public) == (given["verify_key"], given["guest_key"])
    assert box.shared_key() == given["shared_key"]
    assert password_token(table_id, "swordfish") == given["password"]

    meant = json.loads(PROTOCOL.split("```json")[1].split("```")[0])
    meant["notice"]["box_key"] = given["box_key"]
    table = wire.open_notice(Packet(topics.notices(table_id), given["notice"]))
    writer, envelope = wire.open_envelope(host.box_with, given["letter"])
    broadcast = wire.open_broadcast(table, given["broadcast"])
    assert (writer, table.notice) == (guest.public, msgspec.convert(meant["notice"], EveningNotice))
    assert envelope == msgspec.convert(meant["letter"], RequestEnvelope)
    assert broadcast == msgspec.convert(meant["broadcast"], Broadcast)
    assert wire.open_reply(box, given["reply"]) == msgspec.convert(meant["reply"], Reply)

    assert wire.seal_notice(host, table.notice).payload == given["notice"]
    assert wire.seal_broadcast(host, broadcast).payload == given["broadcast"]
    sealed = wire.seal_envelope(table_id, guest.public, box, envelope).payload
    assert box.decrypt(sealed[32:]) == guest.public + given["letter_body"]
    assert msgpack.packb(meant["letter"]) == given["letter_body"]


def words_on_the_wire(kind):
    if isinstance(kind, inspect.StructType):
        yield from [kind.tag] if kind.tag else []
        for field in kind.fields:
            yield field.encode_name
            yield from words_on_the_wire(field.type)
    for inner in [*getattr(kind, "types", ()), getattr(kind, "item_type", None)]:
        if inner:
            yield from words_on_the_wire(inner)


def test_the_page_names_every_message_field_and_reason():
    quoted = set(
        re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`]+)`", PROTOCOL.split("```")[2])))
    )
    kinds = inspect.multi_type_info([RequestEnvelope, EveningNotice, Signed, Reply])
    words = {word for kind in kinds for word in words_on_the_wire(kind)} | {*get_args(Reason)}
    assert len(words) > 100 and words - quoted == set()


def test_the_shuffles_vector_is_what_is_dealt():
    secret, first, last = (bytes([byte]) * 32 for byte in (1, 2, 3))
    seed = Proof(commit(secret), secret, (first, None, last)).seed
    deal = chance.deal(seed, 3)
    assert vectors(SHUFFLE) == {
        "commitment": commit(secret).hex(),
        "pledge_0": commit(first).hex(),
        "seed": seed.hex(),
        "first_block": sha256(seed + b"deal 0").hexdigest(),
        "hands": " ".join("".join(map(str, hand)) for hand in deal.hands),
        "lots": " ".join(map(str, deal.lots)),
        "barrels": " ".join(str(chance.pan_position(seed, n)) for n in range(6)),
    }


def example(name, host):
    """The command that runs it where pan-lan cannot be imported, since its module is None."""
    alone = "import runpy, sys; sys.modules['pan_lan'] = None; del sys.argv[0]; "
    alone += "runpy.run_path(sys.argv[0], run_name='__main__')"
    address = parse_address(host.address)
    return [sys.executable, "-c", alone, DOCS / "examples" / name, address.host, str(address.port)]


def test_the_example_plays_a_game_without_pan_lan(pan_lan):
    host = pan_lan.host("--seats", 3, "--bots", 2, "--level", "bold", "--games", 1)
    printed = subprocess.check_output(example("standalone_bot.py", host), timeout=PATIENCE)
    assert host.wait() == 0
    (over,) = host.events("game_over")
    record = read_record(Path(over["record"]))
    assert printed.decode().strip() == over["winner"] and record.players[0] == "Standalone"
    assert not any(entry.auto for entry in record.entries) and record.proof.contributions[0]


def test_the_watcher_names_each_winner_without_joining(pan_lan):
    host = pan_lan.host("--seats", 2, "--bots", 1, "--games", 2)
    with subprocess.Popen(
        example("watcher.py", host), stdout=subprocess.PIPE, text=True
    ) as watcher:
        assert watcher.stdout.readline().startswith("Watching")
        pan_lan.bot(host.address, "Sam")
        printed, _ = watcher.communicate(timeout=PATIENCE)
    assert [host.wait(), watcher.returncode] == [0, 0]
    assert printed.splitlines() == [f"{over['winner']!a} wins" for over in host.events("game_over")]
