"""`--with`: more people on this computer."""

from collections.abc import Sequence

import typer

from pan_lan.client.sharer_names import sharers_of
from pan_lan.presentation.language import explain
from pan_lan.protocol.limits import MOST_SHARERS
from pan_lan.runtime.problem import Problem
from pan_lan.store.profile import Profile


def checked_sharers(
    typed: Sequence[str] | None, name: str | None, profile: Profile, seats: int = MOST_SHARERS
) -> tuple[str, ...]:
    """Before anything is opened or saved, so that a slip costs only typing the command again."""
    try:
        return sharers_of(name or profile.preferences.name, typed or (), seats)
    except Problem as why:
        raise typer.BadParameter(explain(why), param_hint="--with") from why
