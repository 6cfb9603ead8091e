import pytest

from pan_lan.presentation.presenters.wall import LEAF_SECONDS
from pan_lan.presentation.words.scores import Rank
from pan_lan.tui.drawing.wall import standings
from tests.support import moments, nights
from tests.support.desk import at_wall
from tests.support.evenings import Party

CROWD = [f"Guest-{number:02}" for number in range(28)]


async def test_a_small_wall_shows_everyone_and_every_table_of_a_crowd_in_turn():
    wall = nights.wall_at(lambda: nights.after_rounds(names=CROWD))
    seen = ""
    async with at_wall(wall, (80, 24)) as desk:
        for _ in range(3):
            seen += await desk.look()
            wall.party.wait(LEAF_SECONDS)
    ranks = wall.scene.room.standings
    assert len(ranks) == 28 and all(f"{rank.place} {rank.name} " in seen for rank in ranks)
    assert all(f"Table {number} " in seen for number in range(1, 8))


@pytest.mark.parametrize(
    ("moment", "shows"), [(moments.turn, "one is the Pan"), (moments.result, "wins!")]
)
async def test_a_wall_serves_one_table_too_and_only_its_own_key_closes_it(moment, shows):
    wall = moment().party.join("", wall=True)
    wall.party.wait(1)
    async with at_wall(wall, (80, 24)) as desk:
        await desk.press("escape", "enter", "m")
        assert shows in desk.text and "pan-lan join 192.168.1.5" in desk.text
        await desk.press("q")
        assert not desk.app.viewer.stack


@pytest.mark.thorough
@pytest.mark.parametrize("size", [(80, 24), (200, 50)], ids=str)
@pytest.mark.parametrize("moment", [nights.mid_round, nights.crowned])
async def test_every_long_name_is_shown_whole_in_its_turn(moment, size):
    wall, seen = nights.wall_at(lambda: moment(names=nights.LONG_NAMED_CROWD)), ""
    async with at_wall(wall, size) as desk:
        for _ in range(9):
            # Only the wall's clock moves, so the game stands still.
            wall.party.now += LEAF_SECONDS
            seen += await desk.look()
    names = [name for name in nights.LONG_NAMED_CROWD if name.isascii()]
    assert [name for name in names if name not in seen] == []


@pytest.mark.parametrize("width", [28, 43, 78])
@pytest.mark.parametrize("count", [10, 13, 25])
def test_the_leaves_of_the_standings_are_even_and_cut_no_name_short(count, width):
    names = nights.LONG_NAMED_CROWD[-count:]
    ranks = [
        Rank(n, name, False, "", "12 pts", "12 pts", climb=11) for n, name in enumerate(names, 1)
    ]
    leaves = {"\n".join(row.plain for row in standings(ranks, width, 6, n)) for n in range(count)}
    sizes = [leaf.count("12 pts") for leaf in leaves]
    assert sum(sizes) == count and max(sizes) - min(sizes) <= 1
    assert not any("…" in leaf for leaf in leaves)


@pytest.mark.parametrize("moment", [nights.mid_round, nights.final])
async def test_a_wall_always_says_how_to_join_and_names_no_key_that_it_lacks(moment):
    async with at_wall(nights.wall_at(moment)) as desk:
        assert "pan-lan join 192.168.1.5" in desk.text and "192.168.1.5:18831" in desk.text
        assert desk.page.body.stage.feed.when_empty == ""


async def test_a_wall_that_is_offline_is_not_told_that_its_seat_is_kept():
    wall = Party("Ana").join("", wall=True)
    wall.connected = False
    wall.party.wait(6)
    async with at_wall(wall, (80, 24)) as desk:
        assert "Offline" in desk.text and "seat" not in desk.text
