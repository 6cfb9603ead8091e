"""Strategies as they are named on the command line."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from pan_lan.bots.arena.entrants import UnknownStrategy
from pan_lan.presentation.language import explain


@contextmanager
def naming_strategies(where: str) -> Iterator[None]:
    """A name that leads nowhere is wrong usage."""
    try:
        yield
    except UnknownStrategy as why:
        raise typer.BadParameter(explain(why), param_hint=where) from why
