"""What people do all evening, each in their role."""

from math import inf

from pan_lan.presentation.displays.standings import PodiumDisplay
from pan_lan.presentation.page import TextBox, Welcome
from tests.simulator import reading
from tests.simulator.sights import now

DEALS = ("Deal", "Rematch", "Deal round {number}", "Deal the final")
# The curious go all the way into these entries of the menu,
_TRIED = (
    *("React", "Preferences", "Guess the winner", "Learn to play", "Review the last game"),
    *("Mute", "Hurry a table", "Final next", "Standings", "Invite people"),
)
# and only look at what these lead to.
_LOOKED_AT = (
    *("Remove", "End the evening", "Who plays", "Settings", "Co-hosts", "Deputy"),
    *("Change device", "Keep a spare copy", "Teams", "Rename", "The final"),
)


async def spend_the_evening(person, party):
    is_curious = person.role == "explorer" or person.dice.random() < 0.25
    while not person.has_gone_home:
        await person.wait(0.4, 1.4)
        is_looking = not person.is_in("asleep", "walked off", "left")
        if is_looking and person.page and not person.sight.banner:
            await _do_one_thing(person, party, is_curious)


async def _do_one_thing(person, party, is_curious):
    page = person.page
    if isinstance(page.body, Welcome):
        await _wait_to_get_in(person)
    elif isinstance(page.body, TextBox) and page.body.is_secret:
        await person.write(party.script.password)
    elif await _run_an_errand(person):
        pass
    elif page.asked.decision:
        await _move(person)
    elif await _answer_or_close(person):
        pass
    elif isinstance(getattr(page.body, "stage", page.body), PodiumDisplay):
        await _go_home(person)
    elif person.role == "wall" or await _run_the_evening(person, party):
        pass
    elif person.dice.random() < (0.03 if is_curious else 0.004):
        await _explore(person, party)
    elif person.dice.random() < 0.05:
        await _pass_the_time(person)


async def _answer_or_close(person):
    if person.is_asked("Who says that?", "Whose guess is it?") and await person.pick_any():
        return True
    if person.sharers and person.dice.random() < 0.05 and await _bring_someone_back(person):
        return True
    for place in person.places("I'm back", "Stay as a guest", "Go to my game"):
        await person.pick(place)
        if person.is_asked("{choice}: who?"):
            await person.pick_any()
        return True
    return await person.go_back() or not person.page


async def _bring_someone_back(person):
    """One of several who was benched is not brought back by the others' keys."""
    away = "You seem to be away, so you sit out. To play, choose I'm back in the menu."
    said = reading.texts(person.sight, person.device)
    if person.device.draws_pages and not reading.has(said, person.sight.language, away):
        return False
    if await person.look_in_the_menu("I'm back") and (places := person.places("I'm back")):
        await person.pick(places[0])
        await person.pick_any()
    return True


async def _wait_to_get_in(person):
    """A phone that is kept waiting may be told to stop, and then to try again."""
    if not person.computer and person.role != "wall" and person.dice.random() < 0.1:
        with person.during("left"):
            await person.choose("Cancel")
            await person.wait(2, 5)
            person.device.reload()


async def choose_a_team(person):
    """For someone who had no `--team` to type."""
    if not await person.use_the_menu("Your team"):
        return False
    for place, button in enumerate(person.page.asked.buttons if person.page else ()):
        if button.title == person.team:
            await person.pick(place)
            return True
    return await person.choose("New team") and await person.write(person.team)


async def _run_an_errand(person):
    """Half of the time, even on their own turn. Tells whether they tried."""
    if not person.errands or person.dice.random() < 0.5:
        return False
    errand = person.errands[0]
    if not await person.go_back() and await errand() and errand in person.errands:
        person.errands.remove(errand)
    return True


def thinking(dice):
    """The least and the most seconds that a move takes this time."""
    return 0.3, 2.5 if dice.random() < 0.95 else 8


async def _move(person):
    decision = person.page.asked.decision
    await person.wait(*thinking(person.dice))
    while person.page and person.page.asked.decision == decision:
        if person.is_in("asleep") or person.sight.banner or not await person.pick_any():
            return


async def _run_the_evening(person, party):
    """Tells whether there was anything to do. Where the host is, the others leave it to them."""
    impatience = 0.01 if person.role in ("host", "co-host") else 0.05
    if person.places("Go on without them") and person.dice.random() < impatience:
        return await person.choose("Go on without them") and await person.choose("Deal now")
    if person.role not in ("host", "co-host", "deputy"):
        return False
    if person.places("Take over"):
        await person.wait(8, 15)
        # They look at the host's own screen first, as theirs tells them to.
        is_lost = not party.referee.host.is_busy and party.referee.over_at == inf
        if is_lost and await person.choose("Take over"):
            await person.choose("Take over anyway")
        return True
    if person.places("Carry on") and not party.wants_a_pause:
        await person.choose("Carry on")
        return True
    # At instant pace, free play has no break in which to end it.
    has_no_breaks = (party.script.format, party.script.pace) == ("free-play", "instant")
    if has_no_breaks and party.has_played_enough:
        return await person.use_the_menu("End the evening", "End the evening")
    if not (person.places(*DEALS) and party.has_gathered):
        return False
    if party.script.minutes and person.places("Deal by hand"):
        # The countdown is running.
        return True
    await person.wait(*((3, 12) if person.role == "host" else (12, 25)))
    if person.is_in("asleep", "walked off"):
        return True
    if party.has_played_enough:
        await person.use_the_menu("End the evening", "End the evening")
    elif deals := person.places(*DEALS):
        await person.pick(deals[0])
    return True


async def _pass_the_time(person):
    if person.page.asked.highlighted is None:
        not_for_now = person.places(
            "Sit out", "Ask for a seat", "Take over", "Chat", "Lobby", "Cancel"
        )
        not_for_now += person.places("Go on without them", "Add a round", "More or less time")
        not_for_now += person.places("Your team", "Pause", "Settings", "Remove")
        not_for_now += person.places("Format", "Everyone plays")
        not_for_now += person.places("Review") * (person.role != "explorer")
        if places := [place for place in person.places() if place not in not_for_now]:
            await person.pick(person.dice.choice(places))
            if person.page and person.page.asked.is_nested and not person.owes_a_move:
                await person.pick_any()
            await _read_for_a_while(person)
    if person.dice.random() < 0.03 and await person.press("Chat"):
        await person.write(f"It is {now():.0f}, <b>[red]and all is well")


async def _explore(person, party):
    roll = person.dice.random()
    if roll < 0.15:
        await person.press(person.dice.choice(["Rules", "Tables"]))
    elif roll < 0.22 and not person.is_in("removed") and await person.use_the_menu("Your name"):
        await person.write(party.another_name_for(person))
    elif roll < 0.27 and await person.use_the_menu("Type a code"):
        await person.write("BCDF-GHJK")
    elif await person.look_in_the_menu(*(wanted := person.dice.sample(_TRIED + _LOOKED_AT, 6))):
        place = person.dice.choice(person.places(*wanted))
        goes_in = place in person.places(*_TRIED)
        await person.pick(place)
        if goes_in and not person.owes_a_move and person.page and person.page.asked.is_nested:
            # Sentences could no longer be told by their spelling.
            await person.pick_any(but="ASCII only")
    await _read_for_a_while(person)


async def _read_for_a_while(person):
    for _ in range(person.dice.randint(1, 10)):
        if person.owes_a_move:
            return
        if person.is_headed("Learn to play"):
            await person.pick_any()
        await person.wait(0.5, 1)


async def _go_home(person):
    if person.dice.random() < 0.2:
        await person.choose("Save the results", person.dice.choice(["A web page", "A spreadsheet"]))
        await person.go_back()
    await person.wait(*((30, 60) if person.role in ("host", "deputy") else (5, 30)))
    person.has_gone_home = not person.computer or await person.press("Leave")
