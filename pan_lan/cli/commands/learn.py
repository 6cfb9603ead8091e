"""`pan-lan learn`: a guided game."""

from contextlib import nullcontext

from pan_lan.cli.front_ends import FrontEnd
from pan_lan.cli.options import Name, Plain
from pan_lan.cli.output import is_plain
from pan_lan.presentation.presenters.lesson import LessonPresenter
from pan_lan.runtime.event_loop import run
from pan_lan.store.profile import Profile


def learn(name: Name = None, plain: Plain = False) -> None:
    front_end = FrontEnd(Profile.open(), is_plain(plain))
    run(front_end.present_as(name, lambda viewer, me: nullcontext(LessonPresenter(viewer, me))))
