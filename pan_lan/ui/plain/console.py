"""Printing lines and numbered choices, and reading the answers."""

import os
import sys

from pan_lan.engine.board import Board
from pan_lan.ui.ascii import terminal_is_ascii, to_ascii
from pan_lan.ui.language import _
from pan_lan.ui.questions.question import Cursor, Option, Question
from pan_lan.ui.words import terms
from pan_lan.ui.words.rules import rules_for


class Console:
    def __init__(self, ascii_only: bool = False) -> None:
        self.cursor = Cursor()
        self._ascii_only = ascii_only or terminal_is_ascii()
        self._listed: list[str] = []

    def say(self, *lines: str) -> None:
        for text in filter(None, lines):
            print(to_ascii(text) if self._ascii_only else text, flush=True)

    def ask(self, question: Question, again: bool = False) -> None:
        """List the choices, unless they are the ones already listed."""
        is_new = self.cursor.ask(question)
        asked, lines = self.cursor.question, []
        if any(option.available for option in asked.options):
            lines.append(asked.prompt)
            for place, option in enumerate(asked.options):
                default = f" [{_('Enter')}]" if place == self.cursor.index else ""
                lines.append(f"  {place + 1}. {_spelled_out(option)}{default}")
        if again or is_new or lines != self._listed:
            self.say(*lines)
        self._listed = lines

    def answer(self, typed: str) -> object:
        """The action that a typed line chooses. A line that chooses nothing is told why."""
        typed, options = typed.strip().rstrip("."), self.cursor.question.options
        index = self.cursor.index
        if typed:
            index = int(typed) - 1 if typed.isdecimal() and len(typed) < 4 else None
        if not any(option.available for option in options):
            self.say(_("There is nothing to choose yet. Type ? for help."))
        elif index is None or not 0 <= index < len(options):
            self.say(_("Type a number from 1 to {last}, or ? for help.").format(last=len(options)))
        elif not options[index].available:
            self.say(_("That is not possible now. Choose another."))
        else:
            return self.cursor.choose(index)
        return None

    def insist(self, question: Question) -> object:
        """Ask until something is chosen. None if the input ends first."""
        while True:
            self.ask(question, again=True)
            if (typed := read_line()) is None or typed.strip() == "q":
                return None
            if typed.strip() == "?":
                self.explain_rules(None)
            elif (action := self.answer(typed)) is not None:
                return action

    def explain_rules(self, board: Board | None) -> None:
        self.say(*(terms.labelled(*section) for section in rules_for(board)))


def _spelled_out(option: Option) -> str:
    if option.card:
        return _("{animal}, worth {card}").format(
            animal=terms.animal(option.card), card=option.card
        )
    notes = [*option.details, *([] if option.available else [_("not possible")])]
    return terms.labelled(option.title, ", ".join(notes)) if notes else option.title


def read_line() -> str | None:
    """One line, read without Python's buffer, whose lock a waiting thread would hold at exit."""
    typed = bytearray()
    while not typed.endswith(b"\n"):
        if not (byte := os.read(0, 1)):
            return typed.decode(errors="replace") or None
        typed += byte if len(typed) < 4000 or byte == b"\n" else b""
    return typed.decode(sys.stdin.encoding, errors="replace")
