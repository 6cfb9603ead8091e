"""The command that each computer is started with."""

from math import inf

LINGER = 300
HEADLESS = ("--headless", "--linger", LINGER)


def to_host(script):
    words = ["host", "--json", "--seats", script.seats, "--bots", script.bots]
    words += ["--pace", script.pace, "--turn-seconds", script.turn_seconds, *script.house_rules]
    words += ["--password", script.password] * bool(script.password)
    words += ["--web"] * any(part.device in ("phone", "television") for part in script.cast)
    if script.format == "tournament":
        words += ["--minutes", script.minutes] if script.minutes else ["--rounds", script.length]
        words += ["--final", script.final_games]
    words += ["--teams", script.teams] * bool(script.teams)
    words += ["--tables", "auto"] * (script.format == "free-play")
    words += ["--games", script.games_planned] * (script.games_planned < inf)
    if script.host != "headless":
        return [*words, "--name", script.cast[0].name, *["--no-play"] * (script.host == "watches")]
    on_time = sum(part.role not in ("latecomer", "watcher", "wall") for part in script.cast)
    words += ["--players", on_time + script.bots] * (script.format != "one-table")
    return [*words, *HEADLESS, "--name", "Kitchen"]


def to_resume(script, person):
    """With no person, it is a headless computer's."""
    watches = person and person.role == "host" and script.host == "watches"
    return [
        "host",
        "--resume",
        "--json",
        *["--no-play"] * bool(watches),
        *HEADLESS * (not person),
    ]


def to_stand_by(ready, name):
    """`ready` is the line that the host printed as it opened."""
    where = ready["address"], "--code", ready["deputy_code"]
    return ["host", "--standby", *where, "--json", "--name", name]


def to_come_in(ready, person):
    named = ready["address"], "--name", person.name
    team = ["--team", person.team] * bool(person.team)
    match person.role:
        case "deputy":
            return to_stand_by(ready, person.name)
        case "co-host":
            return ["join", *named, *team, "--code", ready["code"]]
        case "watcher":
            return ["watch", *named]
        case "wall":
            return ["watch", "--wall", ready["address"]]
        case _:
            return ["join", *named, *team]


def naming_sharers(person):
    named = (sharer.name for sharer in person.sharers if sharer.is_in_the_command)
    return [word for name in named for word in ("--with", name)]
