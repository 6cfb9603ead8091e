"""What only a browser says: the words around its page, and each way that a stay can end."""

from typing import Literal, NamedTuple

from pan_lan.presentation.language import _, explain
from pan_lan.protocol.refusals import SeatMoved, WrongPassword
from pan_lan.runtime.problem import Problem

Parting = Literal["left", "over", "full", "replaced", "too-fast", "broken"]


class Ending(NamedTuple):
    title: str
    advice: str
    action: str = ""
    """The way back in, if there is one."""
    door: Literal["", "door", "door?someone-else"] = ""
    """Where that way leads, if not to the same page."""


def labels() -> dict[str, str]:
    return {
        "name": _("Your name"),
        "password": _("Password of the table"),
        "sit_down": _("Sit down"),
        "show_the_wall": _("Show the wall"),
        "joining": _("Joining the table…"),
        "offline": _("Offline. Reconnecting by itself: your seat is kept."),
        "wall_offline": _("Offline. Reconnecting…"),
        "closed": _("The table has closed. If the host resumes it, this page comes back."),
        "lost": _("The host no longer answers"),
        "lost_advice": _("The evening may be over. If the host comes back, this page does too."),
        "last_standings": _("The last standings seen here"),
        "needs_script": _("This page needs JavaScript. Turn it on, or join from a laptop."),
        "too_old": _("This browser is too old for the game. Use a newer one, or a laptop."),
        "blocked": _(
            "Something on this device blocks the game. On an iPhone, turn off iCloud Private "
            "Relay in Settings. Turn off any VPN too, or try another browser."
        ),
        "silent_switch": _("No sound? Turn off Silent Mode."),
        "tap_to_type": _("Tap here to type"),
        "sound": _("Sound"),
        "table": _("The table"),
        "choices": _("Your choices"),
        "shortcuts": _("At any time"),
        "keep": _("Keep the results"),
        "no_results": _("There are no results yet. Come back after a game."),
        "scan": _("QR code"),
        "face_down": _("face down"),
        "cancelled": _("cancelled"),
        "won": _("takes the trick"),
    }


def welcome(host: str) -> str:
    return _("Take a seat at {name}'s table.").format(name=host)


def ending(why: Parting | Problem) -> Ending:
    again = _("Try again")
    match why:
        case WrongPassword():
            advice = _("That is not this table's password. Ask the host.")
            return Ending(_("Wrong password"), advice, again, "door")
        case SeatMoved():
            title, action = _("Your seat has moved"), _("Join as someone else")
            return Ending(title, explain(why), action, "door?someone-else")
        case Problem():
            return Ending(_("No seat for now"), explain(why), again)
        case "left":
            return Ending(
                _("You have left the table."), _("You can come back later."), _("Join again")
            )
        case "over":
            return Ending(_("The evening is over."), _("Thank you for playing!"))
        case "full":
            advice = _("Too many phones are playing. Wait for one to leave, or join from a laptop.")
            return Ending(_("No seat for now"), advice, again)
        case "replaced":
            advice = _("You are now playing in another tab.")
            return Ending(_("One tab at a time"), advice, _("Play here"))
        case "too-fast":
            advice = _("That is over 20 messages a second. Slow down a little.")
            return Ending(_("Not so fast!"), advice, _("Join again"))
        case "broken":
            advice = _("The game stopped on the host's computer.")
            return Ending(_("Something went wrong"), advice, _("Join again"))
