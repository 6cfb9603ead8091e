"""`pan-lan solo`: a game with no network, dealt at once."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from random import Random
from typing import Annotated

import typer

from pan_lan.bots.arena.entrants import Entrant, parse_entrant
from pan_lan.bots.arena.loading import load
from pan_lan.bots.arena.referee import Referee, supervise
from pan_lan.bots.strategy import Strategy
from pan_lan.cli.front_ends import FrontEnd
from pan_lan.cli.house_rules import USUAL_RULES, with_house_rules
from pan_lan.cli.options import Name, Pace, Plain, With
from pan_lan.cli.output import is_plain
from pan_lan.cli.sharing import checked_sharers
from pan_lan.cli.strategies import naming_strategies
from pan_lan.client.sharer_names import sharers_of
from pan_lan.engine.cards import FEWEST_SEATS, MOST_SEATS
from pan_lan.engine.house_rules import HouseRules
from pan_lan.presentation.language import _
from pan_lan.presentation.presenters.table import TablePresenter
from pan_lan.presentation.viewer import Viewer
from pan_lan.protocol.room import Settings
from pan_lan.runtime.event_loop import run
from pan_lan.runtime.tasks import alongside
from pan_lan.session.guest.saving import save_records
from pan_lan.session.host.own_bots import seat_own_bots
from pan_lan.session.host.solo import GuestRivals, playing_solo
from pan_lan.store.profile import Profile


@with_house_rules
def solo(
    context: typer.Context,
    name: Name = None,
    sharing: With = None,
    bots: Annotated[
        int,
        typer.Option(
            min=0, max=5, help=_("How many bots to play against: 3, or none with --with.")
        ),
    ] = 3,
    level: Annotated[
        str | None,
        typer.Option(
            metavar="STRATEGY",
            help=_(
                "How the bots play: random, cautious, bold, expert, module:Class or "
                "file.py:Class. Leave it out for a mix."
            ),
        ),
    ] = None,
    pace: Pace = "normal",
    rules: HouseRules = USUAL_RULES,
    plain: Plain = False,
) -> None:
    profile = Profile.open()
    sharers = checked_sharers(sharing, name, profile)
    if sharers and (source := context.get_parameter_source("bots")) and source.name == "DEFAULT":
        bots = 0
    settings = Settings(_seats(1 + len(sharers), bots), rules, pace, 0)
    with naming_strategies("--level"):
        rivals = None if level is None else _rivals(parse_entrant(level), bots, profile)

    @asynccontextmanager
    async def table(viewer: Viewer, me: str) -> AsyncIterator[TablePresenter]:
        async with (
            playing_solo(me, settings, rivals, sharers_of(me, sharers)) as visit,
            alongside(save_records(visit, profile)),
        ):
            yield TablePresenter(viewer, visit, solo=True)

    run(FrontEnd(profile, is_plain(plain)).present_as(name, table))


def _seats(people: int, bots: int) -> int:
    if people + bots < FEWEST_SEATS:
        raise typer.BadParameter(_("A game needs two players. Ask for a bot, or add --with NAME."))
    if people + bots > MOST_SEATS:
        words = _("A table has six seats, which leaves {free} for bots. Lower --bots.")
        raise typer.BadParameter(words.format(free=MOST_SEATS - people))
    return people + bots


def _rivals(entrant: Entrant, how_many: int, profile: Profile) -> str | GuestRivals:
    if entrant.source is None:
        return entrant.kind

    def build(referee: Referee) -> list[Strategy]:
        return [load(entrant, referee)(Random()) for _seat in range(how_many)]

    return partial(seat_own_bots, entrant.name, supervise(build), profile.notices.append)
