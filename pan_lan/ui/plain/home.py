"""The home screen in plain mode."""

from pathlib import Path

from pan_lan.store.journal import interrupted_evening
from pan_lan.store.profile import Profile, player_name
from pan_lan.ui.language import _, explain
from pan_lan.ui.plain.console import Console, read_line
from pan_lan.ui.questions.home import Join, Outing, about_me, outings
from pan_lan.ui.questions.preferences import Prefer
from pan_lan.ui.questions.question import Option, Question

_COMMANDS = {
    Outing.SOLO: ["solo"],
    Outing.LEARN: ["learn"],
    Outing.HOST: ["host"],
    Outing.HOST_PHONES: ["host", "--web"],
    Outing.RESUME: ["host", "--resume"],
}


def choose_command(profile: Profile) -> list[str]:
    """The words of the command that the player picks. There are none if they quit."""
    console = Console(profile.preferences.ascii_only)
    console.say(*map(explain, profile.notices))
    while True:
        match console.insist(_question(profile)):
            case Prefer() as change:
                change.apply(profile)
            case Outing.RENAME:
                console.say(_("Your name"))
                player_name(profile, read_line())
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


def _question(profile: Profile) -> Question:
    options = [
        *outings(interrupted_evening() is not None, profile.preferences.recent),
        Option(_("Join the table nearby"), Join("")),
        *about_me(player_name(profile), profile.preferences),
        Option(_("Quit"), Outing.QUIT),
    ]
    return Question("Pan, t'es mort !", options)
