"""`pan-lan host --standby`: this computer as the deputy of an evening that another one hosts."""

import secrets
from contextlib import suppress
from functools import partial

from pan_lan.cli.adjourning import tell_how_to_resume
from pan_lan.cli.front_ends import FrontEnd
from pan_lan.cli.host_report import HostReport
from pan_lan.cli.output import complain
from pan_lan.net.address import Address, parse_bind
from pan_lan.presentation.page import Notice
from pan_lan.presentation.presenters.joining import JoiningPresenter
from pan_lan.presentation.presenters.table import TablePresenter
from pan_lan.presentation.viewer import Presentation, Viewer
from pan_lan.presentation.words.hosts import awaiting_approval
from pan_lan.protocol.keys import GuestKey
from pan_lan.runtime.event_loop import run
from pan_lan.runtime.retry_policy import SCRIPTS_WAIT, RetryPolicy
from pan_lan.session.deputy.deputy_session import DeputySession, GuestDeputy
from pan_lan.session.guest.entrance import LaptopEntrance
from pan_lan.session.guest.joining import find
from pan_lan.session.guest.visit import Visit
from pan_lan.session.host.hosting import HostingPlan
from pan_lan.store.profile import Profile


def stand_by(
    address: Address,
    code: str | None,
    plan: HostingPlan,
    report: HostReport,
    screen: "DeputysScreen | None",
) -> None:
    deputy = DeputySession(plan, report.game_over)
    deputy.on_standing_by, deputy.on_hosting = report.standing_by, report.ready
    deputy.on_lingering = partial(report.lingering, plan.linger)
    with suppress(KeyboardInterrupt):
        if screen:
            run(screen.show(address, code, plan, deputy))
        else:
            run(_headless(address, code, plan, report, deputy))
    report.evening_over()
    if report.has_adjourned:
        tell_how_to_resume(plan.bind, plan.headless)


async def _headless(
    address: Address, code: str | None, plan: HostingPlan, report: HostReport, deputy: DeputySession
) -> None:
    found = await find(address, parse_bind(plan.bind), RetryPolicy(SCRIPTS_WAIT))
    deputy.on_unsaved = complain
    key = GuestKey(secrets.token_bytes(32))
    if not code:
        report.asking(key.public)
    await deputy.serve(found.address, found.introduction, key, code, plan.name)


class DeputysScreen:
    """It is a guest's, until it takes over."""

    def __init__(self, profile: Profile, plain: bool, plays: bool, name: str | None) -> None:
        """With no `name`, the person goes by the one that is saved, or is asked."""
        self._name = name
        self._profile = profile
        self._front_end = FrontEnd(profile, plain)
        self._plays = plays

    async def show(
        self, address: Address, code: str | None, plan: HostingPlan, deputy: DeputySession
    ) -> None:
        laptop, bind = GuestDeputy(deputy, self._profile.notices.append), parse_bind(plan.bind)
        entrance = LaptopEntrance(
            address,
            bind,
            self._profile,
            self._name,
            self._plays,
            deputy=laptop,
            sharers=plan.sharers,
        )

        def join_flow(viewer: Viewer) -> JoiningPresenter:
            asks_for_password = not (plan.password or viewer.is_script)
            inside = partial(_standing_by, laptop, code)
            return JoiningPresenter(viewer, entrance, plan.password, asks_for_password, inside)

        await self._front_end.lead_in(join_flow)


def _standing_by(
    laptop: GuestDeputy, code: str | None, viewer: Viewer, visit: Visit
) -> Presentation:
    laptop.stand_by(code)
    if not code:
        viewer.notify(Notice(awaiting_approval(visit.key), "lasting"))
    return TablePresenter(viewer, visit)
