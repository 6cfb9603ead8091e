"""The game, told in sentences."""

from collections.abc import Sequence
from typing import assert_never

from pan_lan.client.scene import GameScene, Told
from pan_lan.engine import events
from pan_lan.engine.board import Board
from pan_lan.engine.cards import BARREL_SIZE, GHOST
from pan_lan.engine.moves import Dare, Move, Play, Pull, Skip, Spin, Steal, Stop
from pan_lan.engine.ranking import TieBreak, tie_breaks
from pan_lan.engine.tricks import Trick, is_upset, standing
from pan_lan.presentation.language import _
from pan_lan.presentation.words.terms import joined, named_cards

Names = Sequence[str]


def tell(told: Told, names: Names) -> str:
    sentence = outcome(told.event, names)
    if told.auto and isinstance(told.event, events.Drew | events.Skipped | events.Stopped):
        sentence += " " + (_("(out of time)") if told.auto == "clock" else _("(played by a bot)"))
    return sentence


def suspense(event: events.Event, names: Names) -> str:
    """What may be said before the outcome shows."""
    match event:
        case events.Pulled(seat):
            return _("{name} pulls…").format(name=names[seat])
        case events.Spun(seat, card):
            return _("{name} pays a {card} and spins…").format(name=names[seat], card=card)
        case events.Dared(seat):
            return _("{name} dares a second card…").format(name=names[seat])
        case _:
            return _("Cards up!")


def outcome(event: events.Event, names: Names) -> str:
    match event:
        case events.CardLaid(seat):
            return _("{name} lays a card.").format(name=names[seat])
        case events.TrickShown(trick):
            return _trick(trick, names)
        case events.Ranked(order):
            return _("{name} goes first.").format(name=names[order[0]])
        case events.Pulled() | events.Spun() | events.Dared():
            pan = _("PAN! {name} is out.").format(name=names[event.seat])
            return f"{suspense(event, names)} {pan if event.drew == 'pan' else _('click.')}"
        case events.Skipped(seat, paid):
            return _("{name} skips, and pays {cards}.").format(
                name=names[seat], cards=named_cards(paid)
            )
        case events.Stopped(seat):
            return _("{name} stops there.").format(name=names[seat])
        case events.Stole(seat, rival, card):
            return _("{name} steals a {card} from {rival}.").format(
                name=names[seat], card=card, rival=names[rival]
            )
        case events.GameWon(seat):
            return _("{name} wins!").format(name=names[seat])
        case _:
            assert_never(event)


def ranking(board: Board, names: Names) -> list[str]:
    """What broke each tie in a ranking that was just made."""
    return [_tie(tie, names) for tie in tie_breaks(board)]


def waiting_for(game: GameScene) -> str:
    board = game.board
    if board.stage == "over":
        return _("{name} wins!").format(name=game.names[board.order[0]])
    if board.stage == "trick" and len(board.to_move) > 2:
        return _("Waiting for {count} players to lay a card…").format(count=len(board.to_move))
    name = joined(game.names[seat] for seat in board.to_move)
    return {
        "trick": _("Waiting for {name} to lay a card…"),
        "turn": _("{name} is choosing…"),
        "dare": _("Double Click! Will {name} dare?"),
        "steal": _("{name} is stealing…"),
    }[board.stage].format(name=name)


def barrel(clicks: int) -> str:
    if (hidden := BARREL_SIZE - clicks) == 1:
        return _("Only the Pan is left")
    return _("{count} cards left: one is the Pan").format(count=hidden)


def move_name(move: Move, names: Names) -> str:
    match move:
        case Play(card):
            return _("lay a {card}").format(card=card)
        case Pull():
            return _("pull")
        case Spin(card):
            return _("pay a {card} to spin").format(card=card)
        case Skip(paid):
            return _("pay {cards} to skip").format(cards=named_cards(paid))
        case Dare():
            return _("dare")
        case Stop():
            return _("stop")
        case Steal(rival, card):
            return _("steal a {card} from {rival}").format(card=card, rival=names[rival])
        case _:
            assert_never(move)


def _trick(trick: Trick, names: Names) -> str:
    if trick.winner is None:
        return _("Every card cancels: nobody takes the trick.")
    left = standing(trick.cards)
    if is_upset(trick.cards):
        why = _("the mouse scares the elephant!")
    elif max(left) < max(trick.cards):
        why = _("twins cancel, so the {card} is highest.").format(card=max(left))
    else:
        why = _("the {card} is highest.").format(card=max(left))
    if trick.winner == GHOST:
        return _("The ghost makes the trick vanish: {why}").format(why=why)
    assert isinstance(trick.winner, int)
    return _("{name} takes the trick: {why}").format(name=names[trick.winner], why=why)


def _tie(tie: TieBreak, names: Names) -> str:
    pair = {"ahead": names[tie.ahead], "behind": names[tie.behind]}
    if tie.by == "sum":
        sentence = _("{ahead} before {behind}: cards worth {high}, against {low}.")
        return sentence.format(**pair, high=tie.values[0], low=tie.values[1])
    if tie.by == "card":
        return _("{ahead} before {behind}: more {card}s.").format(**pair, card=tie.values[0])
    return _("{ahead} before {behind}: a coin toss decided.").format(**pair)
