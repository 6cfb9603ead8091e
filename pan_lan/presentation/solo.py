"""What a table does differently for a player who is alone with bots."""

from collections.abc import Iterator
from dataclasses import replace

import msgspec

from pan_lan.bots.levels import levels_of
from pan_lan.client.scene import GameScene, Scene
from pan_lan.engine.cards import FEWEST_SEATS
from pan_lan.presentation.choices import LocalAction, TableChoice
from pan_lan.presentation.language import _
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.presentation.questions.solo import choose_rivals
from pan_lan.presentation.questions.table import Moment
from pan_lan.presentation.words import solo, terms
from pan_lan.protocol.requests import AddBot, Configure, Order, Remove, Start
from pan_lan.store.profile import Profile


class Solo:
    def __init__(self, profile: Profile) -> None:
        self.skipped_game: int | None = None
        self._profile = profile
        self._counted: tuple[int, str] | None = None
        """The latest game in the tally, and its level."""

    def catch_up(self, scene: Scene) -> None:
        """A game counts once the player is out, so that leaving then hides no loss."""
        game = scene.game
        if not game or game.seat is None or (self._counted and self._counted[0] == game.number):
            return
        # The tally is of the built-in levels. An author's own bots sit as guests.
        has_guests = any(not p.level and p.id != scene.me for p in scene.room.people)
        if (_is_out(game) or game.is_over) and not has_guests:
            self._counted = game.number, _level(scene, game)
            self._profile.count_a_solo_game(self._counted[1], game.board.winner == game.seat)

    def is_skipping(self, scene: Scene) -> bool:
        game = scene.game
        return bool(game and game.number == self.skipped_game and not game.is_over)

    def tally(self) -> str:
        if self._counted is None:
            return ""
        level = self._counted[1]
        against = _("Against {strength} rivals").format(strength=solo.strengths()[level].lower())
        return terms.labelled(against, solo.score(self._profile.tally.score(level)))

    def question(
        self, usual: Question[TableChoice], scene: Scene, moment: Moment
    ) -> Question[TableChoice]:
        game, options = scene.game, list(usual.options)
        if self.is_skipping(scene) and not scene.room.paused:
            return Question()
        if not options or scene.room.paused:
            return usual
        if moment == "game" and game and _is_out(game):
            options.insert(0, Option(_("Skip to the result"), LocalAction.SKIP_TO_RESULT, key="s"))
        elif moment == "result" and not scene.sharers:
            options.insert(1, choose_rivals(self._profile, LocalAction.DEAL_TO_NEW_RIVALS))
        return replace(usual, options=options)

    def shortcuts(
        self, usual: list[Option[TableChoice]], moment: Moment
    ) -> list[Option[TableChoice]]:
        """There is nobody to chat with, so hurrying takes that place."""
        hurry = Option(_("Hurry"), LocalAction.FAST_FORWARD, key="h", stays=True)
        return [hurry if o.choice is LocalAction.CHAT and moment == "game" else o for o in usual]

    def orders_for_new_rivals(self, scene: Scene) -> Iterator[Order]:
        wanted, room = self._profile.preferences, scene.room
        yield from (Remove(person.id) for person in room.people if person.id != scene.me)
        # A seat and then its bot, since two equal orders in a row would count as one.
        for seats, level in enumerate(levels_of(wanted.rivals, wanted.level), FEWEST_SEATS):
            yield Configure(msgspec.structs.replace(room.settings, seats=seats))
            yield AddBot(level)
        yield Start()


def _is_out(game: GameScene) -> bool:
    return bool(game.own_seats) and not game.is_still_in


def _level(scene: Scene, game: GameScene) -> str:
    """Empty for a mix."""
    rivals = (scene.room.person(person) for person in game.people if person != scene.me)
    first, *others = {rival.level if rival else None for rival in rivals}
    return first if first in solo.strengths() and first and not others else ""
