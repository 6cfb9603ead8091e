"""`pan-lan watch`: an evening, with no seat."""

from typing import Annotated

import typer

from pan_lan.cli.commands.join import go_in, go_in_from_a_laptop
from pan_lan.cli.options import Bind, Ca, Code, Name, Password, Plain, Where
from pan_lan.net.address import parse_bind, parse_if_given
from pan_lan.presentation.language import _
from pan_lan.presentation.presenters.wall import WallPresenter
from pan_lan.runtime.awake import staying_awake
from pan_lan.session.guest.entrance import LaptopEntrance, WallEntrance
from pan_lan.store.profile import Profile


def watch(
    address: Where = None,
    name: Name = None,
    password: Password = None,
    code: Code = None,
    bind: Bind = None,
    ca: Ca = None,
    plain: Plain = False,
    wall: Annotated[
        bool, typer.Option("--wall", help=_("Show the whole evening on a big screen."))
    ] = False,
) -> None:
    profile, where, bound = Profile.open(), parse_if_given(address), parse_bind(bind)
    if wall:
        with staying_awake(with_its_display=True):
            go_in(WallEntrance(where, bound), WallPresenter, profile, password, plain)
    else:
        entrance = LaptopEntrance(where, bound, profile, name, plays=False)
        go_in_from_a_laptop(entrance, code, password, plain)
