import pytest
import typer

from pan_lan.cli.arranging import arrangement_of, schedule_of
from pan_lan.protocol.rounds import Arrangement


def arranged(tables=None, rounds=None, players=None, seats=6, games=None, minutes=None, final=None):
    return arrangement_of(
        tables, rounds, players, seats, games, schedule_of(rounds, minutes, final)
    )


def test_the_flags_choose_the_format():
    assert arranged() == arranged("1") == Arrangement()
    assert arranged("auto", games=9) == Arrangement("free-play")
    assert arranged("1", players=8) == Arrangement("free-play", most_tables=1)
    assert arranged(rounds=3) == Arrangement("tournament", 3)
    assert arranged("2", 3) == Arrangement("tournament", 3, most_tables=2)
    assert arranged(minutes=30, seats=3, final=0).format == "tournament"


@pytest.mark.parametrize(
    ("flags", "way_out"),
    [
        ({"rounds": 2, "games": 3}, "Leave out --games"),
        ({"rounds": 2, "seats": 3}, "--seats 4 or more"),
        ({"tables": "many"}, "auto, or a number from 1 to 32"),
        ({"tables": "0"}, "auto, or a number from 1 to 32"),
        ({"players": 8}, "--tables, --rounds or --minutes"),
        ({"minutes": 30, "rounds": 2}, "Leave out --rounds"),
        ({"minutes": 30, "games": 2}, "Leave out --games"),
        ({"final": 0}, "--rounds or --minutes"),
    ],
)
def test_flags_that_cannot_hold_are_refused_with_the_way_out(flags, way_out):
    with pytest.raises(typer.BadParameter, match=way_out):
        arranged(**flags)
