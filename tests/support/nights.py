"""Moments of a night at several tables. Each gives the guest whose screen shows it."""

from msgspec.structs import replace

from pan_lan.protocol.requests import Arrange, Configure, SetFinal, SplitTeams
from pan_lan.protocol.rounds import Arrangement
from tests.support.evenings import Party
from tests.support.moments import LONG_NAMES, daring

OFFICE = (
    *("Thaïs", "Evan", "Eliot", "Papi", "Zoé", "Noor", "Malik"),
    *("Inès", "Hugo", "Léa", "Omar", "Chloé", "Yuki", "Jean-Christophe"),
)
LONG_NAMED_CROWD = (*(f"{LONG_NAMES[n % 6][:18]}{n:02}" for n in range(24)), "小明" * 10)


def crowded(names=OFFICE, pace="normal"):
    party = Party(*names, pace=pace)
    party.join("", wall=True)
    party.wait(1)
    return party.guests[0]


def arranged(rounds=2, names=OFFICE, pace="normal"):
    me = crowded(names, pace)
    me.send(Arrange(Arrangement("tournament", rounds)))
    return me


def after_rounds(played=1, rounds=2, names=OFFICE):
    """Those rounds are played at once, and what follows at the normal pace."""
    me = arranged(rounds, names, "instant")
    for _ in range(played):
        me.party.deal()
        me.party.finish_round(daring)
    me.send(Configure(replace(me.scene.room.settings, pace="normal")))
    return me


def mid_round(names=OFFICE):
    """Somebody is out at most tables."""
    me = after_rounds(names=names)
    me.party.deal()

    def is_tense():
        tables = me.scene.room.rounds.tables
        return sum(bool(glance.out) for glance in tables) > len(tables) // 2

    me.party.play_until(is_tense, daring)
    return me


def out_early():
    party = mid_round().party

    def idle():
        out = (g for g in party.guests if g.scene.game.seat in g.scene.game.board.eliminated)
        return next((g for g in out if g.scene.may_guess and not g.scene.game.beat), None)

    party.play_until(idle, daring)
    return idle()


def finished_early():
    party = mid_round().party

    def done():
        return next((g for g in party.guests if g.scene.my_table and g.scene.game.is_over), None)

    party.play_until(done, daring)
    return done()


def last_of_all():
    me = after_rounds(2)
    last = me.scene.room.standings[-1].person
    return next(guest for guest in me.party.guests if guest.id == last)


def final(names=OFFICE):
    me = after_rounds(2, names=names)
    me.party.deal()
    me.party.play_until(lambda: me.party.game.board.clicks == 2 and not me.scene.game.beat, daring)
    return me


def crowned(names=OFFICE):
    me = final(names)
    me.party.finish_round(daring)
    me.party.until(lambda: me.scene.room.over)
    return me


def wall_at(moment):
    """The wall of that evening."""
    (wall,) = (guest for guest in moment().party.guests if guest.hello.wall)
    return wall


def in_teams(names=OFFICE, teams=4):
    """In the second game of the final."""
    me = arranged(1, names, "instant")
    for order in (SplitTeams(teams), SetFinal(2)):
        me.send(order)
    me.party.deal()
    me.party.finish_round(daring)
    me.party.deal()
    me.party.play_until(lambda: me.party.evening.final_places and me.party.playing, daring)
    return me


def crowned_in_teams(names=OFFICE, teams=4):
    me = in_teams(names, teams)
    me.party.play_until(lambda: me.scene.room.over, daring)
    return me
