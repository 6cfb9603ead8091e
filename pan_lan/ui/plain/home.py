"""The home screen in plain mode."""

from pathlib import Path

from pan_lan.store.journal import interrupted_evening
from pan_lan.store.profile import Profile
from pan_lan.ui.language import _, explain
from pan_lan.ui.plain.console import Console, read_line
from pan_lan.ui.questions.home import Join, Outing, outings
from pan_lan.ui.questions.question import Option, Question

_COMMANDS = {
    Outing.SOLO: ["solo"],
    Outing.LEARN: ["learn"],
    Outing.HOST: ["host"],
    Outing.RESUME: ["host", "--resume"],
}


def choose_command(profile: Profile) -> list[str]:
    """The words of the command that the player picks. There are none if they quit."""
    console = Console(profile.preferences.ascii_only)
    console.say(*map(explain, profile.notices))
    options = outings(interrupted_evening() is not None, profile.preferences.recent)
    options += [Option(_("Join the table nearby"), Join("")), Option(_("Quit"), Outing.QUIT)]
    match console.insist(Question("Pan, t'es mort !", options)):
        case Join(address=address):
            return ["join", address]
        case Outing.TYPE_ADDRESS:
            console.say(_("The address on the host's screen"))
            return ["join", (read_line() or "").strip()]
        case Path() as path:
            return ["replay", str(path)]
        case Outing() as outing:
            return _COMMANDS.get(outing, [])
        case _:
            return []
