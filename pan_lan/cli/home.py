"""`pan-lan` alone: the home screen."""

from typing import Annotated

import typer

from pan_lan.cli.options import Bind, Plain
from pan_lan.ui.language import _


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"pan-lan {version('pan-lan')}")
        raise typer.Exit


def home(
    context: typer.Context,
    bind: Bind = None,
    plain: Plain = False,
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help=_("Print the version.")
        ),
    ] = False,
) -> None:
    if context.invoked_subcommand:
        # `pan-lan --plain join` means what `pan-lan join --plain` does.
        context.default_map = {context.invoked_subcommand: {"plain": plain, "bind": bind}}
        return
    from pan_lan.cli.screen import is_plain
    from pan_lan.net.address import parse_bind
    from pan_lan.net.tasks import run
    from pan_lan.store.profile import Profile

    profile, bind = Profile.open(), parse_bind(bind)
    if is_plain(plain):
        from pan_lan.ui.plain.home import choose_command

        if words := choose_command(profile):
            context.command.main(
                [*words, "--plain"], "pan-lan", default_map={words[0]: {"bind": bind}}
            )
        return
    from pan_lan.ui.app import PanLan
    from pan_lan.ui.home.screen import HomeScreen

    run(PanLan(profile, lambda: HomeScreen(bind)).show())
