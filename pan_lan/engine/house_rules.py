"""The rules that a table may change."""

from typing import Literal

from msgspec import Struct


class HouseRules(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An unknown rule is refused, since ignoring it would mean playing another game."""

    skip_cost: Literal["per-player", "all"] = "per-player"
    turn_order: Literal["ranking", "clockwise"] = "ranking"
    double_click: bool = True
