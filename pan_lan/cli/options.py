"""The options that several commands share."""

from typing import Annotated

import typer

from pan_lan.ui.language import _

Json = Annotated[bool, typer.Option("--json", help=_("Print one JSON object a line."))]
