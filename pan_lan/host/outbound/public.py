"""What everyone may know of an evening, built up from nothing rather than stripped down."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from pan_lan.engine.cards import Seat
from pan_lan.engine.proof import commit
from pan_lan.host.people import lobby, waiting_list
from pan_lan.host.rounds import seating
from pan_lan.host.scoring import finished_game, ranking
from pan_lan.host.state.evening import Evening, Member
from pan_lan.host.state.hosting import HostStatus
from pan_lan.host.state.presence import Presence
from pan_lan.host.state.table import Lobby, Shuffling
from pan_lan.protocol import features
from pan_lan.protocol.deputies import Deputy, DeputyState
from pan_lan.protocol.keys import key_tag
from pan_lan.protocol.limits import MOST_PEOPLE
from pan_lan.protocol.news import EveningNotice
from pan_lan.protocol.room import Person, PersonId, Removed, Room, Shuffle
from pan_lan.protocol.rounds import Rounds, TableSummary, Wait


def room(
    evening: Evening,
    presence: Presence,
    status: HostStatus,
    tables: tuple[TableSummary, ...] = (),
    wait: Wait | None = None,
    ends_early: bool = False,
) -> Room:
    """The room, less what belongs to any one table."""
    rows = ranking.standings(evening)
    room = common_room(evening, presence, status, {})
    room = replace(room, standings=rows, champion=ranking.champion(evening, rows))
    if not evening.in_rounds:
        return room
    is_the_last = evening.finalists or evening.ends_with_this_round or evening.phase == "over"
    seated = [] if is_the_last else [member.id for member in seating.up_next(evening, presence)]
    plan = seating.SeatingPlan((), [], []) if is_the_last else seating.plan(evening, presence)
    # A 0.2.0 guest reads out the standings once a break, so the final has no break before its end.
    is_playing = evening.seated or (evening.is_between_final_games and evening.phase != "over")
    is_a_long_final = evening.finalists and evening.schedule.final_games > 1
    rounds = Rounds(
        evening.arrangement,
        "playing" if is_playing else "break" if evening.round else "lobby",
        evening.round,
        bool(evening.finalists),
        tables,
        up_next=tuple(seated if evening.final_is_next else sorted(seated)),
        wait=wait,
        missed_the_final=evening.missed_the_final,
        next_sizes=tuple(sorted(plan.sizes, reverse=True)) if plan.groups else (),
        schedule=evening.schedule,
        final_game=len(evening.final_places) + bool(evening.seated) if is_a_long_final else 0,
        ends_early=ends_early,
    )
    return replace(room, rounds=rounds, queue=tuple(member.id for member in plan.waiting))


def notice(
    evening: Evening, presence: Presence, seq: int, box_key: bytes, ended: bool
) -> EveningNotice:
    return EveningNotice(
        seq,
        box_key,
        evening.name,
        players=len(waiting_list.line_up(evening, presence)[0]),
        seats=evening.settings.seats,
        playing=bool(evening.seated),
        password=evening.password is not None,
        locked=evening.locked,
        entrants=_entrants(evening, presence) if evening.in_rounds else None,
        closed=_is_closed_to_newcomers(evening, presence),
        ended=ended,
    )


def _entrants(evening: Evening, presence: Presence) -> int:
    ready = {member.id for member in seating.ready(evening, presence)}
    return min(len(ready | evening.seated), MOST_PEOPLE)


def _is_closed_to_newcomers(evening: Evening, presence: Presence) -> bool:
    has_no_round_left = (
        evening.final_is_next or evening.is_at_its_last_deal or evening.phase == "over"
    )
    return has_no_round_left or not lobby.has_a_place(evening, presence)


def shuffle(shuffling: Shuffling) -> Shuffle:
    pledges = shuffling.pledges if shuffling.revealing else None
    return Shuffle(shuffling.number, shuffling.people, commit(shuffling.secret), pledges)


def common_room(
    evening: Evening, presence: Presence, status: HostStatus, guesses: dict[PersonId, Seat]
) -> Room:
    """What `room` and the one-table broadcast share."""
    owner, invited = evening.guest(evening.owner), evening.guest(evening.approved)
    over = evening.phase in ("adjourned", "over")
    return Room(
        evening.settings,
        people=tuple(
            _person(
                member,
                presence.is_here(member),
                presence.can_co_host(member),
                guesses.get(member.id),
                evening.team_number(member),
            )
            for member in evening.members
        ),
        owner=owner.id if owner else None,
        chat=evening.chat,
        locked=evening.locked,
        paused=evening.paused,
        over=over,
        adjourned=evening.phase == "adjourned",
        awards=tuple(finished_game.awards(evening)) if over else (),
        web_port=evening.web_port,
        features=features.OF_A_HOST,
        games=evening.games_played,
        headless=status.is_headless,
        held=evening.held,
        players_wanted=evening.players_wanted,
        deputy=_deputy(evening, status.deputy),
        applicant=status.applicant,
        invited=invited.id if invited else 0,
        takeover=evening.takeover,
        last_deal=evening.is_at_its_last_deal,
        removed=tuple(_removed(evening)),
        host_name=evening.name,
        epoch=evening.epoch,
        revision=evening.revision,
        automatic=evening.automatic,
        teams=evening.teams,
        teams_wanted=evening.teams_wanted,
        barred=tuple(Removed(member.id, member.name) for member in evening.barred),
        outdated_deputy=status.outdated_deputy,
    )


def _removed(evening: Evening) -> Iterator[Removed]:
    """The evening has forgotten them, so their names come from the games on show."""
    for number, table in enumerate(evening.tables, 1):
        game = evening.result_at(number) if isinstance(table.phase, Lobby) else table.phase
        if isinstance(game, Shuffling):
            seats = zip(game.people, game.names, strict=True)
        elif game and game.record:
            seats = zip(game.people, game.record.players, strict=True)
        else:
            continue
        for person, name in seats:
            if not (evening.member(person) or any(each.id == person for each in evening.absent)):
                yield Removed(person, name)


def _deputy(evening: Evening, state: DeputyState) -> Deputy | None:
    if (deputy := evening.deputy) is None:
        return None
    member = evening.guest(deputy.key)
    place = None if state == "lost" else deputy.place
    return Deputy(member.name if member else deputy.name, state, place, member.id if member else 0)


# The room is built again at every change, and mostly of the same people.
@lru_cache(maxsize=2 * MOST_PEOPLE)
def _person(
    member: Member, is_here: bool, can_co_host: bool, guess: Seat | None, team: int
) -> Person:
    return Person(
        member.id,
        member.name,
        member.level,
        member.plays,
        away=not is_here,
        games=member.games,
        wins=member.wins,
        guess=guess,
        right_guesses=member.right_guesses,
        benched=member.benched,
        muted=member.muted,
        next_name=member.next_name,
        key_tag=key_tag(member.key),
        dropped=member.dropped,
        first_table_only=member.first_table_only,
        co_host=member.co_host,
        claims=member.claims,
        on_a_laptop=bool(member.laptop),
        team=team,
        cannot_co_host=bool(member.key) and not can_co_host,
    )
