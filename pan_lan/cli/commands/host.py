"""`pan-lan host`: a table for others to join."""

import sys
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from math import isfinite
from pathlib import Path
from typing import Annotated, Final

import typer

from pan_lan.cli import options
from pan_lan.cli.adjourning import tell_how_to_resume
from pan_lan.cli.arranging import arrangement_of, schedule_of
from pan_lan.cli.front_ends import FrontEnd
from pan_lan.cli.host_report import HostReport
from pan_lan.cli.house_rules import USUAL_RULES, with_house_rules
from pan_lan.cli.output import is_plain
from pan_lan.cli.phones import serve_page
from pan_lan.cli.sharing import checked_sharers
from pan_lan.cli.standing_by import DeputysScreen, stand_by
from pan_lan.engine.house_rules import HouseRules
from pan_lan.net.address import parse_address
from pan_lan.presentation.language import _
from pan_lan.presentation.presenters.resuming import OnSilentSuccessor, ResumingPresenter
from pan_lan.presentation.presenters.table import TablePresenter
from pan_lan.presentation.viewer import Viewer
from pan_lan.protocol.limits import (
    LONGEST_TURN,
    MOST_FINAL_GAMES,
    MOST_MINUTES,
    MOST_PEOPLE,
    MOST_ROUNDS,
    MOST_TEAMS,
)
from pan_lan.protocol.room import Settings
from pan_lan.runtime.console.streams import printing_without_waiting
from pan_lan.runtime.console.terminal import is_a_terminal
from pan_lan.runtime.event_loop import run
from pan_lan.runtime.tasks import alongside
from pan_lan.session.deputy.deputy_session import DeputySession, GuestDeputy
from pan_lan.session.guest.saving import save_records, save_standings
from pan_lan.session.guest.visit import Visit
from pan_lan.session.host.hosting import HostingPlan, hosting, hosting_and_playing
from pan_lan.session.host.lingering import (
    LINGER_FOR_A_DEPUTY,
    deputy_missed_the_end,
    host_and_linger,
)
from pan_lan.store.profile import Profile, player_name
from pan_lan.store.resuming import (
    SavedEvening,
    evening_to_resume,
    evenings_to_offer,
    unfinished_evenings,
)

USUAL_LINGER: Final = 300.0


@with_house_rules
def host(
    name: options.Name = None,
    sharing: options.With = None,
    seats: Annotated[
        int, typer.Option(min=2, max=6, help=_("Players in a game, bots included."))
    ] = 6,
    bots: Annotated[
        int, typer.Option(min=0, max=MOST_PEOPLE, help=_("Seats to give to bots."))
    ] = 0,
    level: options.Level = None,
    games: options.Games = None,
    tables: Annotated[
        str | None,
        typer.Option(
            metavar="auto|N", help=_("Everyone plays, at up to this many tables at once.")
        ),
    ] = None,
    rounds: Annotated[
        int | None,
        typer.Option(min=1, max=MOST_ROUNDS, help=_("A tournament: so many rounds, then a final.")),
    ] = None,
    minutes: Annotated[
        int | None,
        typer.Option(
            min=1, max=MOST_MINUTES, help=_("A tournament that lasts about this many minutes.")
        ),
    ] = None,
    final: Annotated[
        int | None,
        typer.Option(
            min=0, max=MOST_FINAL_GAMES, help=_("The games of the final. It has 1 unless told.")
        ),
    ] = None,
    teams: Annotated[
        int | None,
        typer.Option(
            min=2, max=MOST_TEAMS, help=_("Spread those who have no team over this many teams.")
        ),
    ] = None,
    players: Annotated[
        int | None,
        typer.Option(
            min=2,
            max=MOST_PEOPLE,
            help=_("Deal the first round once so many are there, bots included."),
        ),
    ] = None,
    pace: options.Pace = "normal",
    turn_seconds: Annotated[
        float, typer.Option(min=0, max=LONGEST_TURN, help=_("Time for a move. 0 is no clock."))
    ] = 45,
    rules: HouseRules = USUAL_RULES,
    password: options.Password = None,
    bind: options.Bind = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help=_("18830, or a free one if that is taken. 0 is any.")),
    ] = None,
    broker: Annotated[
        str | None,
        typer.Option(
            envvar="PAN_LAN_BROKER",
            help=_("embedded (the default), mosquitto or mqtt[s]://[user:pass@]host:port."),
        ),
    ] = None,
    ca: options.Ca = None,
    play: Annotated[bool, typer.Option(help=_("Take a seat yourself."))] = True,
    headless: Annotated[
        bool, typer.Option("--headless", help=_("No screen: deal whenever the seats are full."))
    ] = False,
    linger: Annotated[
        float | None,
        typer.Option(
            min=0,
            metavar="SECONDS",
            help=_("With --headless, the longest to wait at the end for guests who are away."),
        ),
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help=_("Carry on the evening that was cut short."))
    ] = False,
    web: Annotated[
        bool, typer.Option("--web", help=_("Let phones play in their browser."))
    ] = False,
    standby: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS", help=_("Keep a copy of that host's evening, to take it over.")
        ),
    ] = None,
    code: Annotated[
        str | None,
        typer.Option(help=_("The deputy code, for --standby. Without it, the host is asked.")),
    ] = None,
    plain: options.Plain = False,
    as_json: options.Json = False,
) -> None:
    schedule = schedule_of(rounds, minutes, final)
    arrangement = arrangement_of(tables, rounds, players, seats, games, schedule)
    if bots > seats and arrangement.format == "one-table":
        raise typer.BadParameter(_("--seats counts the bots, so it cannot be fewer."))
    if not turn_seconds >= 0:
        raise typer.BadParameter(_("--turn-seconds must be a number."))
    if linger is not None and not isfinite(linger):
        raise typer.BadParameter(_("--linger must be a number of seconds, such as 300."))
    if linger is not None and not headless:
        raise typer.BadParameter(
            _("--linger goes with --headless. A host with a screen stays until you leave.")
        )
    if sharing and headless:
        raise typer.BadParameter(_("--with needs a screen to play at. Leave out --headless."))
    if standby is not None and resume:
        raise typer.BadParameter(_("--standby follows another host. Leave out --resume."))
    if code is not None and standby is None:
        raise typer.BadParameter(_("--code goes with --standby. To be a co-host, use join --code."))

    if linger is None:
        # A script waits for the host to exit, and only a phone needs it to stay.
        linger = USUAL_LINGER if web and not as_json and is_a_terminal(sys.stdout) else 0

    profile = Profile(None) if headless else Profile.open()
    sharers = checked_sharers(sharing, None if resume else name, profile, seats + (not play))
    plan = HostingPlan(
        player_name(profile, name),
        Settings(seats, rules, pace, turn_seconds),
        bots=bots,
        level=level,
        games=games,
        arrangement=arrangement,
        schedule=schedule,
        teams=teams or 0,
        players=players,
        password=(password or "").strip() or None,
        bind=bind,
        port=port,
        broker=broker,
        headless=headless,
        linger=linger,
        web=web,
        serve_page=serve_page(web),
        sharers=sharers,
    )
    if standby is not None:
        address = parse_address(standby)
        own = (
            None
            if headless
            else DeputysScreen(
                profile, is_plain(plain), play, name or (plan.name if as_json else None)
            )
        )
        with printing_without_waiting(keep_every_line=as_json):
            stand_by(address, (code or "").strip(), plan, HostReport(as_json, headless), own)
        return
    may_ask = resume and not (headless or as_json) and is_a_terminal(sys.stdin)
    choices = evenings_to_offer(port) if may_ask else []
    with printing_without_waiting(keep_every_line=as_json):
        report = HostReport(as_json, headless)
        if resume and len(choices) < 2:
            evening = evening_to_resume(port)
            report.resuming(evening, unfinished_evenings())
            plan = replace(plan, resume=evening.path, on_silent_successor=report.silent_successor)
        with suppress(KeyboardInterrupt):
            if headless:
                run(_headless(plan, report))
            else:
                screen = _HostsScreen(plan, report, profile, is_plain(plain), play)
                if resume and is_a_terminal(sys.stdin):
                    run(screen.resume(plan.resume or choices))
                else:
                    run(screen.show(name, may_ask=not (resume or as_json)))
        report.evening_over()
        if report.has_adjourned:
            tell_how_to_resume(bind, headless)


async def _headless(plan: HostingPlan, report: HostReport) -> None:
    async with hosting(plan, report.game_over) as hosted:
        report.ready(hosted)
        await host_and_linger(hosted, plan.linger, partial(report.lingering, plan.linger))


class _HostsScreen:
    def __init__(
        self, plan: HostingPlan, report: HostReport, profile: Profile, plain: bool, plays: bool
    ) -> None:
        self._plan = plan
        self._report = report
        self._profile = profile
        self._front_end = FrontEnd(profile, plain)
        self._plays = plays
        self._leaves_at_the_end = plain

    async def show(self, name: str | None, may_ask: bool) -> None:
        @asynccontextmanager
        async def table(viewer: Viewer, me: str) -> AsyncIterator[TablePresenter]:
            async with self._open(replace(self._plan, name=me)) as visit:
                yield TablePresenter(viewer, visit)

        await self._front_end.present_as(name, table, may_ask)

    async def resume(self, journal: Path | list[SavedEvening]) -> None:
        def reopen(chosen: Path, ask: OnSilentSuccessor) -> AbstractAsyncContextManager[Visit]:
            return self._open(replace(self._plan, resume=chosen, on_silent_successor=ask))

        await self._front_end.lead_in(lambda viewer: ResumingPresenter(viewer, journal, reopen))

    @asynccontextmanager
    async def _open(self, plan: HostingPlan) -> AsyncIterator[Visit]:
        # Once it has handed over, this laptop can be the deputy in its turn.
        deputy = DeputySession(replace(plan, port=None), self._report.game_over)
        deputy.on_hosting = self._report.ready
        laptop = GuestDeputy(deputy, self._profile.notices.append)
        async with (
            hosting_and_playing(plan, self._plays, self._report.game_over, laptop) as (
                hosted,
                visit,
            ),
            alongside(save_records(visit, self._profile)),
            alongside(save_standings(visit, self._profile)),
        ):
            self._report.ready(hosted)
            yield visit
            if self._leaves_at_the_end and deputy_missed_the_end(hosted):
                say_why = partial(self._report.lingering, LINGER_FOR_A_DEPUTY)
                await host_and_linger(hosted, LINGER_FOR_A_DEPUTY, say_why)
