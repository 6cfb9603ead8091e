"""The command line: one module a command. Each imports what is heavy only once it runs."""

import sys


def main() -> None:
    from pan_lan.cli.output import complain
    from pan_lan.problem import Problem
    from pan_lan.ui.language import speak

    # The help texts are translated as the commands are imported, so the language comes first.
    speak("")
    from pan_lan.cli.commands import app

    try:
        app(prog_name="pan-lan")
    except Problem as problem:
        complain(problem)
        sys.exit(1)
