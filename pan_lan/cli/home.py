"""`pan-lan` alone: the home screen."""

from typing import Annotated

import typer

from pan_lan.cli.options import Bind, Plain
from pan_lan.cli.screen import is_plain, show_home
from pan_lan.store.profile import Profile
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
    if not is_plain(plain):
        show_home(bind)
        return
    from pan_lan.ui.plain.home import choose_command

    if words := choose_command(Profile.open()):
        context.command.main([*words, "--plain"], "pan-lan", default_map={words[0]: {"bind": bind}})
