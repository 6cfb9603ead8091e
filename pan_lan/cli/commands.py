"""The list of commands."""

import typer

from pan_lan.cli import replay
from pan_lan.ui.language import _

app = typer.Typer(pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback()(lambda: None)
app.command(help=_("Step through a saved game."))(replay.replay)
