"""The list of commands."""

import typer

from pan_lan.cli import (
    bot,
    doctor,
    home,
    host,
    join,
    learn,
    replay,
    review,
    simulate,
    solo,
    tables,
    verify,
)
from pan_lan.ui.language import _

app = typer.Typer(
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.callback(
    invoke_without_command=True,
    help=_("Pan, t'es mort ! for a room full of laptops. With no command: the home screen."),
)(home.home)
app.command(help=_("Play against bots, at once."))(solo.solo)
app.command(help=_("Learn the game in two minutes."))(learn.learn)
app.command(help=_("Open a table for others to join."))(host.host)
app.command(help=_("Sit down at a table."))(join.join)
app.command(help=_("Show a table on a big screen, with no secrets."))(join.watch)
app.command(help=_("Send a bot to a table."))(bot.bot)
app.command(help=_("List the tables nearby, or on one broker."))(tables.tables)
app.command(help=_("Find out why laptops cannot see each other."))(doctor.doctor)
app.command(help=_("Step through a saved game."))(replay.replay)
app.command(help=_("See what was luck and what was skill in a saved game."))(review.review)
app.command(help=_("Check that the shuffle of a saved game was fair."))(verify.verify)
app.command(help=_("Let strategies play each other offline."))(simulate.simulate)
