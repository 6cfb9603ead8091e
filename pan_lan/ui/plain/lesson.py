"""The guided game in plain mode."""

from pan_lan.ui.learn.lesson import Lesson
from pan_lan.ui.plain.console import Console
from pan_lan.ui.plain.telling import board_lines, event_lines


def take(lesson: Lesson) -> None:
    console = Console()
    for game, coach, question in lesson.slides():
        if game.beat is None:
            console.say(*board_lines(game))
        elif game.beat.told:
            console.say(*event_lines(game.log[-1], game.names))
        console.say(coach)
        if question and console.insist(question) is None:
            return
