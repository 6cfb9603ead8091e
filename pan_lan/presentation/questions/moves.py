"""The moves of a decision, each with its price and its risk."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from pan_lan.bots.simple import safe_move
from pan_lan.engine.barrel import loot
from pan_lan.engine.cards import Card, Cards, without
from pan_lan.engine.moves import Dare, Move, Play, Pull, Skip, Spin, Steal, Stop
from pan_lan.engine.view import Offer, View
from pan_lan.presentation.language import _, ngettext
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.presentation.words import terms


def move_question(
    view: View, names: Sequence[str], hints: Mapping[Move, float] | None = None
) -> Question[Move]:
    board, safe = view.board, safe_move(view)
    if isinstance(safe, Play):
        prompt = _("Trick {number} of 4: lay a card.").format(number=len(board.tricks) + 1)
        return Question(prompt, [_card(card, Play(card)) for card in view.hand], 0)
    if isinstance(safe, Steal):
        return _whom_to_rob(view, names, safe)
    offers = view.offers()
    prompt = _("Your turn!")
    if board.stage == "dare":
        prompt = _("Double Click! Stop here, or dare a second card?")
    default = [offer.kind for offer in offers].index(type(safe))
    return Question(prompt, [_option(offer, view, hints or {}) for offer in offers], default)


def disabled(question: Question[Move]) -> Question[Move]:
    """The same options, to look at but not to choose."""
    options = [replace(option, choice=None, then=None, key="") for option in question.options]
    return Question("", options, None)


def hand_to_look_at(hand: Cards) -> Question[Move]:
    return disabled(Question("", [_card(card, None) for card in hand]))


def _option(offer: Offer, view: View, hints: Mapping[Move, float]) -> Option[Move]:
    titles: dict[type[Move], tuple[str, str]] = {
        Pull: (_("Pull"), "p"),
        Spin: (_("Spin"), "s"),
        Skip: (_("Skip"), "k"),
        Stop: (_("Stop"), "x"),
        Dare: (_("Dare"), "d"),
    }
    title, key = titles[offer.kind]
    if offer.move is None:
        needs = _("needs {cards}").format(cards=terms.cards(offer.price))
        has = _("pile has {count}").format(count=len(view.pile)) if view.pile else _("empty pile")
        return Option(title, None, (needs, has))
    details = [_price(offer, view), terms.risk(offer.one_in)]
    worths = [chance for move, chance in hints.items() if isinstance(move, offer.kind)]
    if worths:
        details.append(_("{percent} to win").format(percent=terms.percent(max(worths))))
    one_way_to_pay = len(set(view.pile)) == 1 or offer.price in (0, len(view.pile))
    if one_way_to_pay:
        return Option(title, offer.move, tuple(details), key)
    return Option(title, None, tuple(details), key, then=partial(_payment, offer.move, view.pile))


def _price(offer: Offer, view: View) -> str:
    if offer.kind is not Dare:
        return terms.cards(offer.price) if offer.price else _("free")
    if prize := loot(view.board, view.seat):
        return _("to steal {cards}").format(cards=terms.cards(prize))
    return _("nothing to steal")


def _payment(move: Move, pile: Cards) -> Question[Move]:
    if not isinstance(move, Skip):
        return _one_card(_("Which card pays for the spin?"), pile, Spin, 0)
    pay = _("Pay {cards}").format(cards=terms.listed(move.cards))
    options = [
        Option(pay, move, (_("your lowest cards"),)),
        Option(_("Pick others"), then=partial(_pick, pile, len(move.cards), ())),
    ]
    return Question(_("Which cards pay for the skip?"), options)


def _pick(pile: Cards, price: int, picked: Cards) -> Question[Move]:
    left = price - len(picked)
    prompt = ngettext("Pick {count} more card to pay.", "Pick {count} more cards to pay.", left)
    options = [
        _card(card, Skip(tuple(sorted((*picked, card)))))
        if left == 1
        else replace(_card(card, None), then=partial(_pick, pile, price, (*picked, card)))
        for card in sorted(set(without(pile, picked)))
    ]
    return Question(f"{prompt.format(count=left)} {terms.listed(picked)}".strip(), options)


def _whom_to_rob(view: View, names: Sequence[str], safe: Steal) -> Question[Move]:
    board = view.board
    rivals = [seat for seat in board.order if seat != view.seat and board.piles[seat]]
    prompt = ngettext("Steal {count} card.", "Steal {count} cards, one at a time.", board.steals)
    prompt = prompt.format(count=board.steals)

    def which_card(rival: int) -> Question[Move]:
        whose = _("Which of {name}'s?").format(name=names[rival])
        return _one_card(f"{prompt} {whose}", board.piles[rival], partial(Steal, rival), -1)

    if len(rivals) == 1:
        return which_card(rivals[0])
    options = [
        Option(names[r], None, (terms.cards(len(board.piles[r])),), then=partial(which_card, r))
        for r in rivals
    ]
    return Question(f"{prompt} {_('From whom?')}", options, rivals.index(safe.rival))


def _one_card(
    prompt: str, pile: Cards, move: Callable[[Card], Move], default: int
) -> Question[Move]:
    values = sorted(set(pile))
    return Question(prompt, [_card(card, move(card)) for card in values], default % len(values))


def _card(card: Card, move: Move | None) -> Option[Move]:
    return Option(f"{card} {terms.animal(card)}", move, key=str(card), card=card)
