"""What those who are not playing can still do: talk, react and guess."""

from pan_lan.engine.board import Board
from pan_lan.host.evening import Evening, Member, Sitting
from pan_lan.host.refused import Refused
from pan_lan.protocol.letters import Guess, React, Say
from pan_lan.protocol.limits import CHAT_LINES
from pan_lan.protocol.room import ChatLine


def say(evening: Evening, member: Member, words: Say | React) -> None:
    number = evening.chat[-1].number + 1 if evening.chat else 1
    if isinstance(words, Say):
        line = ChatLine(number, member.name, words.text)
    else:
        line = ChatLine(number, member.name, reaction=words.reaction)
    if line.text or line.reaction:
        evening.chat = [*evening.chat, line][-CHAT_LINES:]


def guess(sitting: Sitting, board: Board, member: Member, request: Guess) -> None:
    """One guess a game, by anyone who cannot win it."""
    if request.game != sitting.number or board.stage == "over" or member.guess is not None:
        return
    in_the_running = any(sitting.people[seat] == member.id for seat in board.living)
    if in_the_running or request.seat not in board.living:
        raise Refused("illegal")
    member.guess = request.seat
