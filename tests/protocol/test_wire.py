from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import msgpack
from msgspec.structs import replace

from pan_lan.host.scoring.ranking import MOST_UNLISTED
from pan_lan.protocol import topics, wire
from pan_lan.protocol.keys import GuestKey, HostKey, password_token
from pan_lan.protocol.limits import (
    CHAT_LINES,
    LARGEST_PACKET,
    MOST_LISTED,
    MOST_PEOPLE,
    MOST_TEAMS,
    REMOVALS_KEPT,
)
from pan_lan.protocol.news import Broadcast, EveningNotice, Reply, RoomNews
from pan_lan.protocol.requests import RequestEnvelope
from pan_lan.protocol.room import ChatLine, Person, Removed, Room, Settings
from pan_lan.protocol.room_changes import RoomChanges
from pan_lan.protocol.rounds import MOST_TABLES, Rounds, Schedule, TableSummary, Wait
from pan_lan.protocol.standings import Standing
from pan_lan.protocol.topics import Packet
from tests.support.evenings import Party
from tests.support.forgery import plain, values
from tests.support.games import NAMES
from tests.support.rounds import tournament

HOST, GUEST = HostKey(bytes(32)), GuestKey(bytes(range(32)))
BOX = GUEST.box_with(HOST.public)
NOTICE = EveningNotice(1, HOST.public, "Kitchen", 0, 6)
TABLE = wire.Introduction(HOST.evening_id, HOST.verify_key, NOTICE)


def open_notice(payload):
    return wire.open_notice(Packet(topics.notices(HOST.evening_id), payload)).notice


# Each decoder, how a sender who holds the right key wraps bytes for it, and what it gives.
DECODERS = {
    "notice": (open_notice, lambda body: HOST.verify_key + HOST.signing.sign(body), EveningNotice),
    "broadcast": (
        lambda payload: wire.open_broadcast(TABLE, payload),
        HOST.signing.sign,
        Broadcast,
    ),
    "letter": (
        lambda payload: wire.open_envelope(HOST.box_with, payload)[1],
        lambda body: GUEST.public + BOX.encrypt(GUEST.public + body),
        RequestEnvelope,
    ),
    "reply": (lambda payload: wire.open_reply(BOX, payload), BOX.encrypt, Reply),
}
FIELDS = ["seq", "type", "game", "room", "seen", "count", "request", "person", "hand", "reason"]


@pytest.mark.parametrize("kind", DECODERS)
@given(payload=st.binary(max_size=200))
def test_arbitrary_bytes_are_garbled(kind, payload):
    with pytest.raises(wire.Garbled):
        DECODERS[kind][0](payload)


@pytest.mark.parametrize("kind", DECODERS)
@given(
    body=st.binary(max_size=60)
    | (values | st.dictionaries(st.sampled_from(FIELDS), values)).map(msgpack.encode)
)
def test_whatever_the_right_key_seals_is_garbled_or_a_well_typed_message(kind, body):
    decode, seal, expected = DECODERS[kind]
    with suppress(wire.Garbled):
        message = decode(bytes(seal(body)))
        assert msgpack.decode(msgpack.encode(message), type=expected) == message


@pytest.mark.parametrize("kind", DECODERS)
@pytest.mark.parametrize("depth", [5000, 60_000])
def test_deep_nesting_is_garbled(kind, depth):
    decode, seal, _ = DECODERS[kind]
    with pytest.raises(wire.Garbled):
        decode(bytes(seal(b"\x81\xa1x" + b"\x91" * depth + b"\xc0")))


def test_a_notice_counts_only_on_the_topic_of_its_own_key():
    packet = wire.seal_notice(HostKey(bytes(range(32))), NOTICE)
    assert wire.open_notice(packet).notice == NOTICE
    with pytest.raises(wire.Garbled):
        open_notice(packet.payload)


def test_a_notice_with_a_key_that_makes_no_box_is_garbled():
    with pytest.raises(wire.Garbled):
        wire.open_notice(wire.seal_notice(HOST, replace(NOTICE, box_key=bytes(32))))


@pytest.fixture(scope="module")
def party():
    party = Party(*NAMES)
    party.deal()
    party.play_until(lambda: party.game.board.stage == "turn")
    return party


@pytest.mark.parametrize(
    "lie",
    [
        {"to_move": []},
        {"to_move": [0, 1]},
        {"order": [0, 1]},
        {"lots": [0, 0, 1, 2, 3, 4]},
        {"piles": [[]] * 5},
        {"piles": [[6] * 400] * 6},
        {"stage": "over"},
        {"stage": "trick"},
        {"stage": "steal", "piles": [[]] * 6},
        {"clicks": 6},
        {"tricks": [[[1, 2], 0]]},
    ],
    ids=lambda lie: str(lie)[:30],
)
def test_a_board_that_no_game_reaches_is_garbled(party, lie):
    news = plain(Broadcast(1, party.guests[0].client.game))
    assert wire.open_broadcast(TABLE, HOST.signing.sign(msgpack.encode(news))).game
    news["game"]["board"] |= lie
    with pytest.raises(wire.Garbled):
        wire.open_broadcast(TABLE, HOST.signing.sign(msgpack.encode(news)))


def test_the_fullest_table_fits_in_a_packet():
    party = Party(*["🦊" * 20] * 6)
    party.deal()
    party.finish()
    client = party.guests[0].client
    people = tuple(Person(n, "🦊" * 20, games=999, wins=999) for n in range(MOST_PEOPLE))
    chat = (ChatLine(1, "🦊" * 20, "🦊" * 200),) * CHAT_LINES
    broadcast = Broadcast(2**40, client.game, replace(client.heard.room, people=people, chat=chat))
    assert len(wire.seal_broadcast(HOST, broadcast).payload) < LARGEST_PACKET / 2


def test_the_fullest_room_of_several_tables_fits_in_a_packet():
    name, ids = "🦊" * 20, tuple(range(5000, 5000 + MOST_PEOPLE))
    flags = dict.fromkeys(("away", "muted", "co_host", "on_a_laptop", "cannot_co_host"), True)
    person = Person(ids[0], name, games=35, wins=35, next_name=name, key_tag=b"1234", **flags)
    row = Standing(ids[0], name, 128, 360, 30, 30, (12,) * 30, -99, "rivals", team=MOST_TEAMS)
    tables = (TableSummary(n + 1, 2**40, ids[:2], "shuffling") for n in range(MOST_TABLES))
    rest = Room(
        Settings(),
        rounds=Rounds(tournament(30), up_next=ids, wait=Wait(ids), schedule=Schedule(720, 5)),
        teams=(name,) * MOST_TEAMS,
        barred=(Removed(ids[0], name),) * REMOVALS_KEPT,
        outdated_deputy=name,
    )
    whole = RoomChanges(
        rest,
        (replace(person, team=MOST_TEAMS),) * MOST_LISTED,
        ids,
        (ChatLine(2**40, name, "🦊" * 200),) * CHAT_LINES,
        (row,) * (MOST_LISTED + MOST_UNLISTED),
        ids * 2,
        tuple(tables),
    )
    news = RoomNews(2**60, 2**60, None, whole, 10**6, 10**8)
    assert len(wire.seal_broadcast(HOST, news).payload) < LARGEST_PACKET - 4096


def test_a_password_is_the_same_however_it_was_composed_but_not_at_another_table():
    assert password_token("a", " crème ") == password_token("a", "cre\u0300me")
    assert password_token("a", "crème") != password_token("b", "crème")


@pytest.mark.parametrize(
    ("topic", "version"),
    [("pan/1/x/notice", 1), ("pan/12/x/notice", 12), ("pan/²/x", None), ("pan//", None)],
)
def test_the_version_is_read_from_the_topic(topic, version):
    assert topics.version_of(topic) == version


def test_a_player_among_six_receives_at_most_600_bytes_a_move():
    party = Party(*NAMES)
    heard = party.guests[0].heard
    heard.clear()
    party.deal()
    moves = len(party.finish().record.entries)
    assert sum(len(packet.topic) + len(packet.payload) for packet in heard) / moves <= 600
