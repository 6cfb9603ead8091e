"""Moments of an evening, each reached by playing. Each gives the guest whose screen shows it."""

from pan_lan.bots.simple import safe_move
from pan_lan.engine.events import Drew, Ranked, TrickShown
from pan_lan.engine.moves import Dare, Play, Pull
from pan_lan.engine.ranking import tie_breaks
from pan_lan.engine.tricks import is_upset
from pan_lan.protocol.requests import End, Pause, React, Say
from tests.support.evenings import Party

NAMES = ("Thaïs", "小明", "🦊 Fox", "a/b#+")
LONG_NAMES = (
    "Marie-Antoinette III",
    "Jean-Christophe Noël",
    "Maximilienne Dupont1",
    "Maximilienne Dupont2",
    "Bartholomew the Bold",
    "Anne-Sophie Lefebvre",
)


def daring(view):
    return {"turn": Pull(), "dare": Dare()}.get(view.board.stage) or safe_move(view)


def varied(view):
    if view.board.stage != "trick":
        return safe_move(view)
    return Play(view.hand[view.seat % len(view.hand)])


def reach(moment, names=(), strategy=safe_move, first_seed=0, **settings):
    """The first seeded game in which the owner's screen shows such a moment.

    `first_seed` only saves the search some time.
    """
    for seed in range(first_seed, 100):
        party = Party(*(names or NAMES), seed=seed, pace="normal", **settings)
        me = party.guests[0]
        party.deal()
        party.play_until(lambda me=me: me.scene.game.is_over or moment(me.scene.game), strategy)
        if moment(me.scene.game):
            return me
    raise AssertionError("no game has such a moment")


def staged(kind, told=True, such=lambda event: True):
    def moment(game):
        beat = game.beat
        return beat and isinstance(beat.event, kind) and beat.told == told and such(beat.event)

    return moment


def passing(names=NAMES):
    """Up to five people on one device, of whom the first has laid a card."""
    party = Party(pace="normal", bots=1)
    first, *_others = [party.join(name, device="kitchen") for name in names[:5]]
    party.deal()
    first.choose()
    return first


def lobby():
    party = Party(*NAMES[:3], bots=1, pace="normal")
    party.join("Mamie", plays=False)
    party.guests[1].send(Say("你好 [b]!"))
    party.guests[2].send(React("clap"))
    return party.guests[0]


def queue():
    return Party(*NAMES[:3], seats=2, pace="normal").guests[2]


def trick():
    me = reach(lambda game: game.asked)
    me.party.guests[1].choose()
    return me


def upset():
    def with_twins(event):
        return is_upset(event.trick.cards) and len(set(event.trick.cards)) == 3

    return reach(staged(TrickShown, such=with_twins), strategy=varied, first_seed=3)


def ghost():
    return reach(staged(TrickShown, such=lambda event: event.trick.winner == "ghost"), NAMES[:2])


def ranking():
    return reach(lambda game: staged(Ranked)(game) and len(list(tie_breaks(game.board))) > 1)


def turn(names=(), first_seed=0):
    def rich_turn(game):
        pile = game.view.pile
        return game.asked and game.board.clicks == 2 and len(pile) > len(game.board.order)

    return reach(rich_turn, names, daring, first_seed)


def long_names():
    return turn(LONG_NAMES, first_seed=3)


def certain_pan():
    return reach(lambda g: g.asked and g.board.clicks == 5 and g.view.pile, NAMES, daring, 11)


def suspense():
    return reach(staged(Drew, False, lambda event: event.drew == "pan"), strategy=daring)


def pan():
    return reach(staged(Drew, True, lambda event: event.drew == "pan"), strategy=daring)


def dare():
    return reach(lambda game: game.asked and game.board.stage == "dare", strategy=daring)


def steal():
    def choice_of_rivals(game):
        return game.asked and game.board.stage == "steal" and sum(map(bool, game.board.piles)) > 1

    return reach(choice_of_rivals, strategy=daring)


def out():
    return reach(lambda g: g.seat in g.board.eliminated and len(g.board.order) > 1 and not g.beat)


def paused():
    me = turn()
    me.send(Pause(True))
    return me.party.guests[1]


def offline():
    me = turn()
    me.connected = False
    me.party.wait(6)
    return me


def adjourned():
    me = turn().party.guests[1]
    me.party.host.controller.adjourn()
    me.party.wait(10)
    return me


def benched():
    party = Party(*NAMES[:2], pace="normal")
    me, rival = party.guests
    rival.strategy = safe_move
    party.deal()
    party.until(lambda: me.scene.benched and not me.scene.game.beat)
    return me


def watching():
    watcher = turn().party.join("TV", plays=False)
    watcher.party.wait(1)
    return watcher


def result():
    return reach(lambda game: game.is_over)


def podium():
    me = result()
    for _ in range(4):
        me.party.deal()
        me.party.finish(daring)
    me.send(End())
    return me
