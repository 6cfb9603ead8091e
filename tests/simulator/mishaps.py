"""What goes wrong during an evening, and when."""

import asyncio
from functools import partial
from math import inf
from random import Random

from pan_lan.protocol.pace import TEMPO
from tests.simulator.browsers import Browser

UNSTEADY = ("latecomer", "early leaver", "sits out")


async def strike(party, number, mishap):
    dice = Random(f"{party.script.seed} mishap {number}")
    await party.until(lambda: party.referee.games)
    await party.reach(mishap.when)
    # A moment lasts some seconds, and a share of the games lasts as long as a game.
    lasts = 6 if isinstance(mishap.when, str) else 100
    await asyncio.sleep(dice.uniform(0, lasts * TEMPO[party.script.pace]))
    await _KINDS[mishap.kind](party, dice, mishap.seconds)


async def _put_a_phone_away(state, party, dice, seconds):
    phones = [each for each in party.present() if isinstance(each.device, Browser)]
    if awake := [each for each in phones if each.device.state == "awake"]:
        person = dice.choice(awake)
        with party.busy(), person.during("asleep"):
            person.device.state = state
            await asyncio.sleep(seconds)
            person.device.state = "awake"


async def _drop_the_router(party, dice, seconds):
    if party.network.router_is_up:
        with party.busy("outage"):
            party.network.router_is_up = False
            await asyncio.sleep(seconds)
            party.network.router_is_up = True


async def _walk_off(party, dice, seconds):
    if players := party.present("player"):
        with party.busy(), dice.choice(players).during("walked off"):
            await asyncio.sleep(seconds)


async def _crash_the_host(party, dice, seconds):
    async with party.one_thing_at_a_time:
        computer = party.referee.host
        if computer.is_busy:
            with party.busy("host lost"):
                computer.processes[-1].kill()
                await _resume_after(party, computer, seconds)


async def _stop_the_host(party, dice, seconds):
    """With a deputy in step, that hands the evening over."""
    async with party.one_thing_at_a_time:
        computer = party.referee.host
        if not computer.is_busy or party.referee.over_at < inf:
            return
        with party.busy("host stopped"):
            if person := party.person_at(computer):
                await party.have(person, partial(_leave, person))
            else:
                computer.processes[-1].interrupt()
            await party.until(lambda: not computer.is_busy, seconds=15)
            await asyncio.sleep(1)
            if party.referee.host is computer and party.referee.room.adjourned:
                await _resume_after(party, computer, seconds)


async def _leave(person):
    if person is not person.owner:
        return await _leave_the_device(person)
    if not await person.press("Leave"):
        return False
    with person.during("leaving"):
        ways = person.places("Stop for now", "Hand over and leave", "Leave", "We all leave")
        for place in ways[:1]:
            await person.pick(place)
    # A phone's tap is lost in an outage, and its page then stays.
    if has_left := bool(ways and person.computer) or not person.page:
        person.begin("left")
    return has_left


async def _leave_the_device(sharer):
    with sharer.during("leaving"):
        has_left = await sharer.use_the_menu("One of us leaves")
    if has_left:
        sharer.begin("left")
    return has_left


async def _resume_after(party, computer, seconds):
    person = party.person_at(computer)
    if person and not person.is_in("left"):
        person.begin("left")
    await asyncio.sleep(seconds)
    if party.referee.over_at == inf and not computer.is_busy:
        party.resume(computer)
        await asyncio.sleep(2)
        if person:
            person.end("left")
        await asyncio.sleep(8)


async def _hand_over(party, dice, seconds):
    async with party.one_thing_at_a_time:
        person = party.person_at(party.referee.host)
        if person and person.role == "host":
            with party.busy("hand-over"):
                await party.have(person, partial(person.use_the_menu, "Hand over to {name}"))
                await asyncio.sleep(5)


async def _pause(party, dice, seconds):
    if hosts := party.present("host", "co-host"):
        person, party.wants_a_pause = dice.choice(hosts), True
        with party.busy():
            await party.have(person, partial(person.use_the_menu, "Pause"))
            await asyncio.sleep(seconds)
        party.wants_a_pause = False


async def _end_it(party, dice, seconds):
    if hosts := party.present("host", "co-host"):
        person = dice.choice(hosts)
        await party.have(person, partial(person.use_the_menu, *["End the evening"] * 2))


async def _remove_a_guest(party, dice, seconds):
    hosts, players = party.present("host", "co-host"), party.present("player")
    if hosts and len(players) > 1:
        person, guest = dice.choice(hosts), dice.choice(players)

        async def remove():
            is_asked = await person.use_the_menu("Remove") and await person.find(guest)
            is_asked = is_asked and person.places("Remove")
            if is_asked and party.referee.over_at == inf:
                guest.begin("removed")
                await person.choose("Remove")
            return is_asked

        await party.have(person, remove)


async def _rename_a_guest(party, dice, seconds):
    hosts, players = party.present("host", "co-host"), party.present("player")
    if hosts and players:
        person, guest = dice.choice(hosts), dice.choice(players)

        async def rename():
            is_asked = await person.use_the_menu("Rename") and await person.find(guest)
            return is_asked and await person.write(party.another_name_for(guest))

        await party.have(person, rename)


async def _change_the_time(party, dice, seconds):
    if hosts := party.present("host", "co-host"):
        person, change = dice.choice(hosts), dice.choice(["Add {minutes}", "Take off {minutes}"])
        await party.have(person, partial(person.use_the_menu, "More or less time", change))


async def _hold_the_countdown(party, dice, seconds):
    if hosts := party.present("host", "co-host"):
        person = dice.choice(hosts)
        with party.busy():
            await party.have(person, partial(person.use_the_menu, "Deal by hand"))
            await asyncio.sleep(seconds)
            await party.have(person, partial(person.use_the_menu, "Deal by itself"))


async def come_and_go(person, party):
    """What a role has in store, besides playing."""
    await party.until(lambda: party.referee.games)
    await party.reach(person.dice.random())
    await person.wait(0, 100 * TEMPO[party.script.pace])
    if person.role == "latecomer" and party.referee.over_at == inf:
        await party.arrive(person)
    elif person.role == "early leaver":
        person.errands.append(partial(_leave, person))
    elif person.role == "sits out":
        person.errands.append(partial(_sit_out, person))
        await person.wait(30, 300)
        person.errands.append(partial(_ask_for_a_seat, person))


async def _sit_out(person):
    if is_offered := await person.look_in_the_menu("Sit out"):
        person.begin("sitting out")
        await person.choose("Sit out")
    return is_offered


async def _ask_for_a_seat(person):
    if has_asked := await person.use_the_menu("Ask for a seat"):
        person.end("sitting out")
    return has_asked


_KINDS = {
    "a phone sleeps": partial(_put_a_phone_away, "off the network"),
    "a phone freezes": partial(_put_a_phone_away, "frozen"),
    "the router drops": _drop_the_router,
    "the host crashes": _crash_the_host,
    "the host stops": _stop_the_host,
    "the host hands over": _hand_over,
    "the host pauses": _pause,
    "the host ends it": _end_it,
    "a guest is removed": _remove_a_guest,
    "the host renames a guest": _rename_a_guest,
    "the host changes the time": _change_the_time,
    "the host holds the countdown": _hold_the_countdown,
    "a guest walks off": _walk_off,
}
