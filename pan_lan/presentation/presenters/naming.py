"""Asking for a name: a newcomer's own, or that of someone who is to share the device."""

from collections.abc import Callable

from pan_lan.client.sharer_names import new_name
from pan_lan.presentation.choices import Prefer
from pan_lan.presentation.language import _, explain
from pan_lan.presentation.page import Notice, TextBox
from pan_lan.presentation.presenters.dialogs import Prompt
from pan_lan.presentation.viewer import Viewer
from pan_lan.protocol.text import LONGEST_NAME, clean_name
from pan_lan.runtime.problem import Problem


def ask_for_a_name(
    viewer: Viewer,
    prompt: str,
    take: Callable[[str], None],
    typed: str = "",
    is_required: bool = False,
) -> None:
    """If `take` raises a `Problem`, that is told, and the box opens again with what was typed."""

    def try_it(name: str) -> None:
        try:
            take(name)
        except Problem as why:
            viewer.notify(Notice(explain(why), "warning"))
            # In lines, an empty one is the only way to cancel.
            if name or is_required or not viewer.reads_lines:
                ask_for_a_name(viewer, prompt, take, name, is_required)

    viewer.open(Prompt(viewer, prompt, TextBox(typed, LONGEST_NAME), try_it, takes_nothing=True))


def saved_name(viewer: Viewer) -> str:
    return clean_name(viewer.profile.preferences.name)


def ask_for_my_name(viewer: Viewer, then: Callable[[], None] = lambda: None) -> None:
    """The first time that someone plays. It is saved, so they are asked only once."""

    def keep(typed: str) -> None:
        viewer.prefer(Prefer("name", new_name(typed, ())))
        then()

    ask_for_a_name(viewer, _("What is your name?"), keep, is_required=True)
