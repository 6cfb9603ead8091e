"""`pan-lan join`: a seat at an evening."""

import sys
from contextlib import nullcontext
from dataclasses import replace

from pan_lan.cli.adjourning import tell_how_to_resume
from pan_lan.cli.front_ends import FrontEnd
from pan_lan.cli.options import Bind, Ca, Code, Name, Password, Plain, Team, Where, With
from pan_lan.cli.output import is_plain
from pan_lan.cli.phones import serve_page
from pan_lan.cli.sharing import checked_sharers
from pan_lan.net.address import EVERY_INTERFACE, parse_bind, parse_if_given
from pan_lan.presentation.presenters.join_flow import Inside
from pan_lan.presentation.presenters.joining import JoiningPresenter
from pan_lan.presentation.presenters.table import TablePresenter
from pan_lan.presentation.viewer import Viewer
from pan_lan.runtime.console.streams import printing_without_waiting
from pan_lan.runtime.event_loop import run
from pan_lan.session.deputy.deputy_session import guest_deputy
from pan_lan.session.guest.entrance import Entrance, LaptopEntrance
from pan_lan.store.profile import Profile


def join(
    address: Where = None,
    name: Name = None,
    team: Team = None,
    sharing: With = None,
    password: Password = None,
    code: Code = None,
    bind: Bind = None,
    ca: Ca = None,
    plain: Plain = False,
) -> None:
    profile = Profile.open()
    where, bound = parse_if_given(address), parse_bind(bind)
    sharers = checked_sharers(sharing, name, profile)
    entrance = LaptopEntrance(where, bound, profile, name, team=team, sharers=sharers)
    go_in_from_a_laptop(entrance, code, password, plain)


def go_in_from_a_laptop(
    entrance: LaptopEntrance, code: str | None, password: str | None, plain: bool
) -> None:
    """Its guest may come to host the evening, and so may leave it adjourned."""
    deputy = guest_deputy(entrance.profile, entrance.bind, serve_page(is_required=False))
    entrance = replace(entrance, code=(code or "").strip(), deputy=deputy)
    try:
        # A terminal that is stopped must not stop a host. A pipe still paces a script.
        with printing_without_waiting() if sys.stdout and sys.stdout.isatty() else nullcontext():
            go_in(entrance, TablePresenter, entrance.profile, password, plain)
    finally:
        if deputy.has_adjourned:
            tell_how_to_resume(None if entrance.bind == EVERY_INTERFACE else entrance.bind)


def go_in(
    entrance: Entrance, inside: Inside, profile: Profile, password: str | None, plain: bool
) -> None:
    def join_flow(viewer: Viewer) -> JoiningPresenter:
        asks_for_password = not (password or viewer.is_script)
        return JoiningPresenter(viewer, entrance, password, asks_for_password, inside)

    run(FrontEnd(profile, is_plain(plain)).lead_in(join_flow))
