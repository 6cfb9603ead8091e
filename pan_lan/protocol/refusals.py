"""The words for each reason that a host may refuse."""

from typing import assert_never

from pan_lan.protocol.news import Reason
from pan_lan.protocol.replication import Denial
from pan_lan.runtime.problem import Problem


class WrongPassword(Problem):
    pass


class WrongCode(Problem):
    pass


class Locked(Problem):
    pass


class SeatMoved(Problem):
    pass


def refusal(reason: Reason) -> Problem:
    match reason:
        case "password":
            return WrongPassword(
                "This table's password is missing or wrong. Ask the host, then use --password."
            )
        case "locked":
            return Locked("This table is locked. Ask the host to unlock it.")
        case "removed":
            return Problem("The host removed you from this table. Have a word with them.")
        case "crowded":
            return Problem("This table has 64 people, which is the limit. Wait for one to leave.")
        case "wait":
            return Problem("Too many wrong passwords or codes were tried. Try again in a moment.")
        case "too-fast":
            return Problem("That is over 20 messages a second. Slow down a little.")
        case "illegal":
            return Problem("The rules do not allow that now. Pick one of the choices shown.")
        case "not-your-move":
            return Problem("It is not your move. Wait for your turn.")
        case "not-owner":
            return Problem("Only the host can do that. Ask them.")
        case "too-few":
            return Problem("A game needs two players. Add a bot, or wait for a friend.")
        case "no-seat":
            return Problem("Every seat is taken. Remove a bot, or add a seat.")
        case "muted":
            return Problem("The host has muted you. You can still play.")
        case "code":
            return WrongCode(
                "That code is wrong, or no longer works. Check it, or ask for another."
            )
        case "moved":
            return SeatMoved("Your seat has moved to another device. Carry on there.")
        case "seated":
            return Problem("This device has a seat of its own just now. Use another, or wait.")
        case "overtaken":
            return Problem("Another host was quicker. See what they did, then choose again.")
        case "no-deputy":
            return Problem("No deputy has an up-to-date copy. Name one, or wait for it.")
        case "no-team":
            return Problem("There are 16 teams, which is the limit. Choose one of those.")
        case _:
            assert_never(reason)


def denial(reason: Denial) -> Problem:
    """Why a laptop is not, or is no longer, the deputy."""
    match reason:
        case "declined":
            return Problem(
                "The host does not want this computer as the deputy. Have a word with them."
            )
        case "taken":
            return Problem("This evening already has a deputy. Ask the host to dismiss it first.")
        case "code":
            return Problem(
                "The deputy code is missing or wrong. Ask the host for the one of 16 letters."
            )
        case "password" | "wait":
            return refusal(reason)
        case _:
            assert_never(reason)
