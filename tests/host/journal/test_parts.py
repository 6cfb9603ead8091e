"""Every field of the evening is stored, and every stored field is read back."""

from collections import defaultdict
from itertools import count

import pytest
from msgspec import Struct, msgpack
from msgspec.structs import fields, replace

from pan_lan.engine import chance
from pan_lan.engine.house_rules import HouseRules
from pan_lan.engine.record import Record
from pan_lan.host.journal import parts, schema
from pan_lan.host.journal.parts import changed_parts, evening_from
from pan_lan.host.state.evening import Appointment, AwardTally, Evening, Member, Score, Timing
from pan_lan.host.state.table import Playing, Shuffling, Table
from pan_lan.protocol.deputies import BrokerLocation, Takeover
from pan_lan.protocol.room import ChatLine, Result, Settings
from pan_lan.protocol.rounds import Arrangement, Schedule

RULES = HouseRules(skip_cost="all")
RECORD = Record(("Ana", "Sam"), RULES, chance.deal(bytes(32), 2))
PART_TYPES = {
    "evening": schema.StoredEvening,
    "table": schema.StoredTable,
    "result": schema.StoredResult,
}
_numbers = count(2)


def filled(kind, **given):
    """A field of a simple type gets a value of its own, so a new one needs no edit here."""

    def other_than(default):
        if isinstance(default, bool):
            return not default
        number = next(_numbers)
        samples = {int: number, float: number, str: f"w{number}", bytes: b"%d" % number}
        assert type(default) in samples, f"give each new field of {kind.__name__} a value here"
        return samples[type(default)]

    optional = (field for field in fields(kind) if field.name not in given)
    return kind(**given, **{field.name: other_than(field.default) for field in optional})


def full_evening():
    zoe = filled(
        Member, id=1, name="Zoe", tally=filled(AwardTally), last_request=(1, 2), attendance="gone"
    )
    shuffling = Shuffling(7, (1, 2), ("Ana", "Sam"), RULES, b"s", (b"p", None), (None, b"c"), True)
    return filled(
        Evening,
        secret=b"secret",
        name="Kitchen",
        settings=filled(Settings, rules=RULES, pace="fast", seats=3),
        password=b"token",
        games_planned=9,
        phase="adjourned",
        members=(zoe,),
        absent=(replace(zoe, id=2),),
        removed=(b"key",),
        chat=(filled(ChatLine, number=1, name="Zoe", reaction="clap"),),
        results=(filled(Result, game=5, people=(1, 2), winner="Ana", record=RECORD),),
        tables=(
            filled(Table, phase=shuffling, guesses=((3, 1),)),
            Table(filled(Playing, number=8, people=(3, 4), record=RECORD)),
            Table(),
        ),
        arrangement=filled(Arrangement, format="tournament", most_tables=4),
        players_wanted=12,
        scores=(filled(Score, person=1, rounds=(None, 6), met=((2, 1),)),),
        finalists=(1, 2),
        missed_the_final=(3,),
        podium=(2, 1),
        schedule=filled(Schedule),
        timing=filled(Timing, sizes=(4, 3)),
        final_places=((2, 1),),
        teams=("Sales",),
        barred=(replace(zoe, id=4),),
        deputy=Appointment(b"d", 3, "Box", filled(BrokerLocation, hosts=("10.0.0.2",)), 4),
        takeover=filled(Takeover, epoch=2, name="Sam"),
    )


def fields_left_at_their_default(value):
    """By struct, those that hold nothing else anywhere in `value`, but for the engine's."""
    is_set = defaultdict(bool)

    def visit(each):
        if isinstance(each, tuple):
            for item in each:
                visit(item)
        elif isinstance(each, Struct) and not isinstance(each, Record | HouseRules):
            for field in fields(each):
                held = getattr(each, field.name)
                is_set[type(each), field.name] |= held != field.default
                visit(held)

    visit(value)
    return {kind: [n for (k, n), s in is_set.items() if k is kind and not s] for kind, _ in is_set}


def test_a_value_in_every_field_of_the_evening_comes_back():
    evening = full_evening()
    assert not any(fields_left_at_their_default(evening).values())
    assert evening_from(changed_parts(None, evening)) == evening


def test_every_field_of_every_stored_struct_is_written():
    written = changed_parts(None, full_evening()).items()
    stored = [msgpack.decode(body, type=PART_TYPES[name.split("/")[0]]) for name, body in written]
    unused = fields_left_at_their_default(tuple(stored))
    assert unused == {kind: [] for name, kind in vars(schema).items() if name.startswith("Stored")}


def test_a_field_that_is_added_to_the_player_alone_is_an_error(monkeypatch):
    class WithAHat(Member, frozen=True):
        hat: str = ""

    written = changed_parts(None, full_evening())
    monkeypatch.setattr(parts, "Member", WithAHat)
    with pytest.raises(AttributeError, match="hat"):
        evening_from(written)


def test_a_field_that_is_added_to_the_stored_player_alone_is_an_error(monkeypatch):
    class WithAHat(schema.StoredMember, frozen=True):
        hat: str = ""

    monkeypatch.setattr(schema, "StoredMember", WithAHat)
    with pytest.raises(AttributeError, match="hat"):
        changed_parts(None, full_evening())


def test_a_renamed_field_keeps_its_released_key():
    stored = msgpack.decode(changed_parts(None, full_evening())["evening"])
    assert stored["members"][0]["last_errand"] == [1, 2]
