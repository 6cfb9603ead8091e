"""Who is placed where when people come, go and are removed."""

import pytest
from msgspec.structs import replace

from pan_lan.host.people import lobby, names
from pan_lan.host.scoring import points, ranking
from pan_lan.host.state.evening import Evening, Member, Score
from pan_lan.presentation.displays.sheet import sheet
from pan_lan.presentation.language import Voice
from pan_lan.presentation.report import Report
from pan_lan.presentation.words import scores
from pan_lan.protocol import wire
from pan_lan.protocol.requests import End
from pan_lan.protocol.room import Room, Settings
from pan_lan.protocol.rounds import Rounds
from pan_lan.session.results_file import results_of
from tests.support.rounds import FREE_PLAY, crowd, play_a_round, tournament

ANA, SAM, ZOE, TOM, EVA = range(1, 6)


def after(*games, arrangement=FREE_PLAY):
    """Each game is its players, from the winner down."""
    people = enumerate(["Ana", "Sam", "Zoe", "Tom", "Eva"], 1)
    members = tuple(Member(person, name, name.encode()) for person, name in people)
    evening = Evening(b"", "Ana", Settings(), members=members, arrangement=arrangement, round=1)
    for places in games:
        evening = points.award(evening, places)
    return evening


def order(evening):
    return [row.person for row in ranking.standings(evening)]


def test_a_removed_guest_still_counts_as_the_strong_rival_that_they_were():
    evening = after((ZOE, ANA), (ZOE, EVA), (TOM, SAM), arrangement=tournament())
    assert order(evening).index(ANA) < order(evening).index(SAM)
    others = tuple(member for member in evening.members if member.id != ZOE)
    later = points.award(replace(evening, members=others), (EVA, TOM))
    assert order(later)[-2:] == [ANA, SAM] and ZOE not in order(later)


@pytest.mark.parametrize(("games", "champion"), [(4, ZOE), (5, ANA)])
def test_two_wins_top_free_play_only_if_they_are_half_of_the_most_games(games, champion):
    regular = [(ANA, SAM)] * (games - 2) + [(ZOE, ANA), (ZOE, SAM)] + [(SAM, ANA)]
    evening = replace(after(*regular), phase="over")
    rows = ranking.standings(evening)
    assert ranking.champion(evening, rows) == champion
    assert [row.person for row in rows if row.few_games] == [ZOE] * (champion != ZOE)


@pytest.mark.parametrize(
    ("language", "tag", "reason"),
    [("en", "too few games", "fewer than half"), ("fr", "trop peu", "moins de la moitié")],
)
def test_the_standings_and_the_results_say_why_a_short_stay_is_last(language, tag, reason):
    rows = ranking.standings(after(*[(ANA, SAM)] * 3, (ZOE, ANA)))
    room = Room(Settings(), features=("tables",), rounds=Rounds(FREE_PLAY), standings=rows)
    with Voice(language).speaking():
        lines = [scores.read_out(rank) for rank in scores.ranks(room, None)]
        assert [line.split()[1][:3] for line in lines if tag in line] == ["Zoe"]
        assert reason in scores.what_gave_the_places(room)
        assert reason in sheet(Report([results_of("id", "Ana", room)])).notes[-1]
    assert [row.person for row in rows] == [ANA, SAM, ZOE, TOM, EVA]


def test_someone_with_no_games_is_below_all_who_played_even_after_winning_a_final():
    evening = replace(after((ANA, SAM), arrangement=tournament(1)), phase="over")
    evening = replace(evening, finalists=(ZOE, TOM), podium=(ZOE, TOM))
    assert order(evening)[:2] == [ANA, SAM]
    assert ranking.champion(evening, ranking.standings(evening)) == ANA
    nobody = replace(evening, scores=(Score(99, 12, 1, 1),))
    assert ranking.champion(nobody, ranking.standings(nobody)) is None


def test_the_name_of_a_ranked_player_stays_theirs_when_they_are_no_longer_listed():
    evening = after((ANA, SAM))
    for person in (SAM, ZOE):
        evening = lobby.unlist(evening, evening.member(person))
    assert [names.distinct(evening, name, TOM) for name in ("sam", "Zoe")] == ["sam 2", "Zoe"]
    assert names.distinct(evening, "Sam", SAM) == "Sam"


@pytest.mark.parametrize("ending", ["the final", "the host", "an adjournment"])
def test_the_first_release_is_told_of_no_winner_but_the_champion(ending):
    party = crowd(7, tournament(1))
    play_a_round(party)
    assert len(_winners_for_the_first_release(party)) == 2
    if ending == "the final":
        play_a_round(party)
    elif ending == "the host":
        party.guests[0].send(End())
    else:
        party.adjourn()
    champion = party.guests[0].scene.room.champion
    assert party.evening.phase != "open"
    assert _winners_for_the_first_release(party) == ([champion] if champion else [])


def _winners_for_the_first_release(party):
    """Its podium holds those who have a win."""
    party.wait(0)
    packets = (packet for packet in reversed(party.traffic) if packet.topic.endswith("/table"))
    rooms = (wire.open_broadcast(party.host.introduction(), p.payload).room for p in packets)
    return [person.id for person in next(filter(None, rooms)).people if person.wins]


def test_every_guest_takes_home_the_hosts_revision_and_awards():
    party = crowd(4, tournament(1), bots=4, level="bold")
    early = results_of("id", "Ana", play_a_round(party))
    play_a_round(party)
    first, *others = (results_of("id", "Ana", guest.scene.room) for guest in party.guests)
    assert first.epoch == 0 and first.revision > early.revision and not early.awards
    room = party.guests[0].scene.room
    assert first.awards and [a.name for a in first.awards] == [
        room.name(a.person) for a in room.awards
    ]
    assert all(replace(other, date=first.date) == first for other in others)
