"""Plain mode with a person at the keys, whose lines come when they come."""

import asyncio
import sys
from contextlib import asynccontextmanager

from pan_lan.cli.front_ends import FrontEnd
from pan_lan.plain import front_end
from pan_lan.presentation.key_guard import KeyGuard
from pan_lan.presentation.presenters.table import TablePresenter
from pan_lan.protocol.requests import End
from pan_lan.store.profile import Profile
from tests.support import moments
from tests.support.evenings import Party
from tests.support.party_visit import PartyVisit
from tests.support.rounds import crowd


@asynccontextmanager
async def at_keys(guest, monkeypatch):
    """Gives a function that types a line so many seconds after the last, or only lets time pass."""
    lines, now, visit = asyncio.Queue(), [0.0], PartyVisit(guest)
    monkeypatch.setattr(front_end, "in_background", lambda read: lines.get())
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(KeyGuard, "clock", staticmethod(lambda: now[0]))

    async def type_(line=None, after=1.0):
        now[0] += after
        visit.device.note_a_change()
        for turn in range(20):
            await asyncio.sleep(0)
            if turn == 10 and line is not None:
                lines.put_nowait(line + "\n")

    plain = FrontEnd(Profile(None), plain=True)
    sitting = asyncio.create_task(plain.present(lambda viewer: TablePresenter(viewer, visit)))
    type_.has_left = sitting.done
    yield type_
    sitting.cancel()
    await asyncio.gather(sitting, return_exceptions=True)


def against_a_bot(**settings):
    party = Party("Ana", bots=1, **settings)
    party.deal()
    return party, party.guests[0]


async def test_a_doubled_enter_lays_one_card(monkeypatch):
    party, ana = against_a_bot()
    async with at_keys(ana, monkeypatch) as type_:
        await type_("")
        await type_("", after=0.1)
        assert len(party.game.board.tricks) == 1
        await type_("")
        assert len(party.game.board.tricks) == 2


async def test_a_line_begun_before_the_clock_ran_out_answers_nothing(monkeypatch, capsys):
    party, ana = against_a_bot(turn_seconds=4)
    async with at_keys(ana, monkeypatch) as type_:
        await type_()
        party.wait(5)
        await type_("3")
        assert len(party.game.board.tricks) == 1
        assert "Choose again" in capsys.readouterr().out


async def test_my_turn_closes_the_menu(monkeypatch, capsys):
    party, ana = against_a_bot(turn_seconds=4)
    async with at_keys(ana, monkeypatch) as type_:
        await type_("m")
        party.wait(5)
        await type_()
        assert "Trick 2 of 4" in capsys.readouterr().out


async def test_the_host_is_asked_before_ending_it_for_everyone(monkeypatch):
    async with at_keys(Party("Ana", "Bob").guests[0], monkeypatch) as type_:
        for line in ("q", "", "q"):
            await type_(line)
            assert not type_.has_left()
        await type_("1")
        await type_()
        assert type_.has_left()


async def test_someone_who_walked_off_reads_what_was_played_and_comes_back(monkeypatch, capsys):
    me = moments.benched()
    async with at_keys(me, monkeypatch) as type_:
        await type_()
        assert "Played for you: lay a" in capsys.readouterr().out
        await type_("hello?")
        assert not me.scene.benched


async def test_a_guest_in_a_tournaments_lobby_is_told_once_that_they_play(monkeypatch, capsys):
    async with at_keys(crowd(8).guests[1], monkeypatch) as type_:
        await type_()
    assert capsys.readouterr().out.count("You are in the next round.") == 1


async def test_the_end_of_the_evening_is_read_out_before_leaving(monkeypatch, capsys):
    _party, ana = against_a_bot()
    async with at_keys(ana, monkeypatch) as type_:
        await type_()
        ana.send(End())
        await type_()
        assert type_.has_left() and capsys.readouterr().out.count("The evening is over.") == 1
