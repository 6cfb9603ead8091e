"""`pan-lan bot`: a headless player."""

from contextlib import aclosing, suppress
from random import Random
from typing import Annotated

import typer

from pan_lan.bots.arena.entrants import parse_entrant
from pan_lan.bots.arena.loading import load
from pan_lan.bots.arena.referee import supervise
from pan_lan.cli.options import Bind, Ca, Games, Json, Name, Password, Team, Where
from pan_lan.cli.output import complain, emit, reserve_stdout, tell
from pan_lan.cli.strategies import naming_strategies
from pan_lan.net.address import Address, parse_bind, parse_if_given
from pan_lan.presentation.language import _
from pan_lan.presentation.words.joining import several_nearby, still_trying, trying
from pan_lan.protocol.epochs import ordinal
from pan_lan.runtime.event_loop import run
from pan_lan.runtime.problem import Problem
from pan_lan.runtime.retry_policy import SCRIPTS_WAIT, RetryPolicy
from pan_lan.session.guest.bot import play
from pan_lan.session.guest.joining import joining, look_nearby
from pan_lan.session.guest.visit import Visit
from pan_lan.store.identity import claim_identity
from pan_lan.store.profile import Profile


def bot(
    address: Where = None,
    name: Name = None,
    strategy: Annotated[
        str,
        typer.Option(help=_("random, cautious, bold, expert, module:Class or file.py:Class.")),
    ] = "cautious",
    team: Team = None,
    games: Games = None,
    password: Password = None,
    bind: Bind = None,
    ca: Ca = None,
    as_json: Json = False,
) -> None:

    results = reserve_stdout()
    with naming_strategies("--strategy"):
        entrant = parse_entrant(strategy)
        player = supervise(lambda referee: load(entrant, referee)(Random()))

    async def report(visit: Visit) -> None:
        played = 0
        async with aclosing(play(visit, player)) as outcomes:
            async for outcome in outcomes:
                if isinstance(outcome, Problem):
                    complain(outcome)
                    continue
                if as_json:
                    emit(
                        results,
                        event="game_over",
                        winner=outcome.winner,
                        game=ordinal(outcome.game),
                        shuffle=outcome.shuffle,
                    )
                else:
                    tell(_("{name} wins!").format(name=outcome.winner))
                if (played := played + 1) == games:
                    return

    async def go() -> None:
        place = parse_if_given(address)
        retry_policy = _waiting_aloud(place)
        place = place or await _only_table_nearby(parse_bind(bind), retry_policy)
        known_as = name or entrant.label or entrant.kind[0].upper() + entrant.kind[1:]
        with claim_identity(Profile(None), known_as, "bot") as identity:
            async with joining(place, identity, True, password, bind, retry_policy, team) as visit:
                scene = visit.scene
                myself = scene.myself.name if scene.myself else identity.name
                if as_json:
                    emit(results, event="joined", name=myself)
                else:
                    tell(_("Joined as {name}.").format(name=myself))
                if scene.waits_for_a_seat and not scene.room.rounds:
                    tell(_("The table is full. Watch for now: you are in the queue for a seat."))
                await report(visit)

    with suppress(KeyboardInterrupt):
        run(go())


def _waiting_aloud(place: Address | None) -> RetryPolicy:
    told: set[str] = set()

    def tell_once() -> None:
        line = still_trying(retry_policy.advice) if retry_policy.advice else trying(place)
        if line not in told:
            told.add(line)
            tell(line)

    retry_policy = RetryPolicy(SCRIPTS_WAIT, tell_once)
    return retry_policy


async def _only_table_nearby(bind: str, retry_policy: RetryPolicy) -> Address:
    evenings = await look_nearby(bind, retry_policy)
    if len(evenings) > 1:
        raise several_nearby(evenings)
    return evenings[0].address
