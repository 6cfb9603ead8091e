"""Everyone who stayed sees the last move and then the podium."""

from math import inf

from pan_lan.presentation.displays.game import GameDisplay
from pan_lan.presentation.displays.standings import PodiumDisplay
from tests.simulator import reading
from tests.simulator.checks.faults import LAG, Fault, spells, stage_of, stayed
from tests.simulator.commands import LINGER

THE_END = "The evening is over. Thank you for playing!"
LOST, LOST_WITHIN = "The host no longer answers", 45
_AWAY = ("asleep", "outage", "not here yet", "left", "removed")


def note_who_is_stranded(party):
    """A page that is still offline at the end, long after the evening moved to another host."""
    for person in party.people:
        sight, end = person.sight, min(party.referee.over_at, party.gave_up_at)
        moves = (at for at, _ in party.referee.takeovers if at < end)
        is_offline = sight.banner and sight.pages and not shows_the_podium(sight)
        is_left_behind = is_offline and person.device.server_ip != party.referee.host.ip
        if is_left_behind and (moved_at := max(moves, default=None)):
            person.begin("stranded", at=moved_at)


def everyone_sees_the_end(party, person):
    end = party.referee.over_at
    if person.is_in("stranded"):
        yield from _why_stranded(party, person, moved_at=person.spells[-1].start)
    if end == inf or not stayed(party, person) or person.is_in("stranded"):
        return
    kinds = spells(party, person, end - LAG, end + LAG) - {"sitting out", "walked off"}
    sights = person.device.sights
    podium = next((n for n, sight in enumerate(sights) if shows_the_podium(sight)), None)
    if podium is None:
        if "left" in spells(party, person, end, inf) and _was_told_that_it_is_over(sights):
            return
        # A host that is told to stop does not stay for anyone.
        stays = "host stopped" not in spells(party, None, end, end)
        if not kinds or (stays and _could_have_been_told(party, person, party.referee.host, end)):
            yield Fault("podium", "they never see the podium", person, party.ended_at)
        elif not _knows_that_it_is_lost(party, person):
            yield Fault("podium", "their page never says that the host has gone", person)
    elif not kinds and _is_cut_short(party, person, sights[:podium]):
        yield Fault("last-move", "the podium comes before the last move", person, sights[podium].at)


def _why_stranded(party, person, moved_at):
    """A phone that missed the move needs a page that leads on: its own, or the deputy's."""
    old_host = next(each for each in party.network.computers if each.ip == person.device.server_ip)
    was_away = not spells(party, person, moved_at - LAG, moved_at + LAG).isdisjoint(_AWAY)
    if not was_away or _could_have_been_told(party, person, old_host, moved_at):
        yield Fault("follows", "their page never follows the evening", person, party.ended_at)
    elif not _knows_that_it_is_lost(party, person):
        yield Fault("follows", "their page never says that the host has gone", person)


def _could_have_been_told(party, person, host, news_at):
    """Whether that computer was still there when they were back, or should have stayed for them."""
    process = [each for each in host.processes if each.began_at <= news_at][-1]
    back_at = news_at
    for spell in sorted((*party.spells, *person.spells), key=lambda spell: spell.start):
        if spell.kind in _AWAY and spell.start <= back_at + LAG:
            back_at = max(back_at, spell.end)
    # A host takes anyone whom it heard in the last few seconds to have had the news.
    was_missed = person.role != "wall" and any(
        spell.kind in ("asleep", "outage") and spell.start < news_at - LAG < news_at < spell.end
        for spell in (*party.spells, *person.spells)
    )
    owed_until = news_at + LINGER if was_missed and "--linger" in process.words else 0
    there_until = min(max(process.ended_at or inf, owed_until), party.ended_at)
    return not process.was_killed and back_at + LAG < there_until


def _knows_that_it_is_lost(party, person):
    """Only a page can say so, once it has been in and has had the time to."""
    sight, lately = person.sight, spells(party, person, party.ended_at - LOST_WITHIN, inf)
    is_excused = person.computer or not sight.pages or not lately.isdisjoint(_AWAY)
    return is_excused or reading.has(sight.banner, sight.language, LOST)


def shows_the_podium(sight):
    is_drawn = sight.pages and isinstance(stage_of(sight.pages[0]), PodiumDisplay)
    return bool(is_drawn) or reading.has(sight.lines, sight.language, THE_END)


def _was_told_that_it_is_over(sights):
    """As a phone is that cancels on its way back in, a moment before the podium would show."""
    return any(reading.has(each.banner, each.language, "The evening is over.") for each in sights)


def _is_cut_short(party, person, sights):
    """Whether they were watching the evening's last game, and did not see who went out last."""
    referee = party.referee
    games = referee.final_standings.games
    if not games or party.script.pace == "instant" or referee.over_at > games[-1].scored_at + 1:
        return False
    last, stages = games[-1], [stage_of(sight.pages[0]) for sight in sights if sight.pages]
    if not (stages and isinstance(stages[-1], GameDisplay)):
        return False
    rows = stages[-1].players.rows
    is_that_game = {party.who_is(row.name) for row in rows} == set(last.players)
    return is_that_game and sum(row.state != "out" for row in rows) > 1
