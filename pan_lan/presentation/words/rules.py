"""The rules that matter at this moment."""

from pan_lan.engine.board import Board
from pan_lan.presentation.language import _
from pan_lan.presentation.text import Section


def rules_for(board: Board | None) -> list[Section]:
    if board is None or board.stage == "over":
        return [_goal(), _tricks(), _barrel(None)]
    if board.stage == "trick":
        return [_tricks(), *([_ghost()] if len(board.piles) == 2 else []), _goal()]
    if board.stage == "turn":
        extra = [_double_click()] if board.rules.double_click else []
        return [_barrel(board), *extra, _ranking(board)]
    return [_double_click(), _barrel(board)]


def _goal() -> Section:
    return Section(
        _("The aim"),
        _(
            "Be the last one left. First, win cards in four tricks. Then take turns at the barrel, "
            "where those cards buy you safety."
        ),
    )


def _tricks() -> Section:
    return Section(
        _("The tricks"),
        _(
            "Everyone lays a card face down. Twins cancel. The highest card left takes them all, "
            "but the mouse (1) beats the elephant (6) when both are left."
        ),
    )


def _ghost() -> Section:
    return Section(
        _("The ghost"), _("With two players a ghost lays a card too. What it wins is lost.")
    )


def _barrel(board: Board | None) -> Section:
    whole_pile = board is not None and board.rules.skip_cost == "all"
    lines = [
        _("The barrel has five clicks and one Pan. If you get the Pan, you are out."),
        _("Pull: turn the next card. It is free, but each click makes it riskier."),
        _("Spin: pay one card to shuffle all six, then turn one."),
        _("Skip: pay your whole pile, and turn nothing.")
        if whole_pile
        else _("Skip: pay one card for each player still in, and turn nothing."),
    ]
    return Section(_("The barrel"), "\n".join(lines))


def _double_click() -> Section:
    return Section(
        _("Double Click"),
        _(
            "If you have no cards and your pull clicks, you may dare a second card. If that clicks "
            "too, you steal one card for each player still in."
        ),
    )


def _ranking(board: Board) -> Section:
    text = _(
        "The biggest pile goes first. Ties go to the higher sum, then the higher cards, then "
        "a coin toss. Everyone is ranked again after each Pan."
    )
    if board.rules.turn_order == "clockwise":
        text += " " + _("At this table, turns then go clockwise.")
    return Section(_("The ranking"), text)
