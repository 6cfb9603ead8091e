"""The options that several commands share."""

import os
from pathlib import Path
from typing import Annotated, Literal

import typer

from pan_lan.presentation.language import _
from pan_lan.protocol.text import clean_name, lookalike


def _trust(authority: Path | None) -> None:
    """The environment carries it to every link, the web server's too."""
    if authority:
        os.environ["PAN_LAN_CA"] = str(authority)


def _team(typed: str | None) -> str | None:
    if typed is not None and not lookalike(typed):
        raise typer.BadParameter(_("A team needs a name, such as Sales."))
    return typed and clean_name(typed)


def countable(number: int | None) -> int | None:
    """For a number whose only limit is what a journal, a file's name or a range can hold."""
    if number is not None and abs(number) >= 2**64:
        raise typer.BadParameter(_("That number is too large. Give one of 19 digits at most."))
    return number


Json = Annotated[bool, typer.Option("--json", help=_("Print one JSON object a line."))]
Plain = Annotated[
    bool, typer.Option("--plain", help=_("Use lines of text and numbered choices, not a screen."))
]
Name = Annotated[str | None, typer.Option(help=_("Your name, up to 20 characters."))]
Team = Annotated[
    str | None,
    typer.Option(metavar="NAME", callback=_team, help=_("Play for the team of this name.")),
]
With = Annotated[
    list[str] | None,
    typer.Option(
        "--with",
        metavar="NAME",
        help=_("Someone else who plays on this computer. Repeat it for more."),
    ),
]
Password = Annotated[
    str | None, typer.Option(envvar="PAN_LAN_PASSWORD", help=_("The password of the table."))
]
Code = Annotated[
    str | None,
    typer.Option(
        envvar="PAN_LAN_CODE",
        help=_("The host code, to be a co-host, or a code that moves a seat."),
    ),
]
Where = Annotated[
    str | None,
    typer.Argument(
        metavar="[ADDRESS]", help=_("host[:port][/table]. Leave it out for the table nearby.")
    ),
]
Bind = Annotated[
    str | None,
    typer.Option(
        envvar="PAN_LAN_BIND",
        metavar="IP",
        help=_("Use this address, not the whole LAN. 127.0.0.1 also turns discovery off."),
    ),
]
Ca = Annotated[
    Path | None,
    typer.Option(
        envvar="PAN_LAN_CA",
        metavar="FILE",
        callback=_trust,
        help=_("The certificate of the authority behind an mqtts:// broker."),
    ),
]
Games = Annotated[
    int | None, typer.Option(min=1, callback=countable, help=_("Stop after this many games."))
]
Pace = Annotated[
    Literal["slow", "normal", "fast", "instant"],
    typer.Option(help=_("How long the cards take to turn.")),
]
Level = Annotated[
    Literal["random", "bold", "cautious", "expert"] | None,
    typer.Option(help=_("How the bots play. Leave it out for a mix.")),
]
