"""What a guest's hello asks for. It is repeated every few seconds, so none of it can be lost."""

from contextlib import suppress

from msgspec.structs import replace

from pan_lan.host.people import names, teams, waiting_list
from pan_lan.host.state.evening import Evening, Member
from pan_lan.host.state.presence import Presence
from pan_lan.host.state.refused import Refused
from pan_lan.protocol.limits import MOST_PEOPLE
from pan_lan.protocol.requests import Hello
from pan_lan.protocol.room import PersonId
from pan_lan.protocol.text import clean_name


def apply_hello(evening: Evening, presence: Presence, member: Member, hello: Hello) -> Evening:
    if hello.person not in (0, member.id):
        # Their device has just taken this seat, and what it chose was for the one it had before.
        hello = replace(hello, rename="", sits_out=None, team="")
    sits_out = member.sits_out if hello.sits_out is None else hello.sits_out
    sits_out = sits_out and "sit-out" in hello.features
    is_on_top = member.key == evening.owner and len(evening.members) > MOST_PEOPLE
    updated = replace(
        member,
        plays=hello.plays and not sits_out and not is_on_top,
        first_table_only="tables" not in hello.features,
        sits_out=sits_out,
        benched=member.benched and "bench" in hello.features,
        laptop=hello.laptop or member.laptop,
        device=hello.device or b"",
    )
    # A name is a way to talk, so it stands while its bearer is muted.
    if "rename" in hello.features and not member.muted:
        came_as = clean_name(hello.name)
        if clean_name(hello.rename) not in ("", member.chosen_name) or came_as != member.came_as:
            updated = names.renamed(evening, updated, hello.rename or came_as)
        updated = replace(updated, came_as=came_as, chosen_name=clean_name(hello.rename))
    evening = _changed(evening, presence, member, updated)
    return _with_the_team_asked_for(evening, member.id, clean_name(hello.team))


def come_back(evening: Evening, presence: Presence, member: Member) -> Evening:
    return _changed(evening, presence, member, replace(member, benched=False))


def _with_the_team_asked_for(evening: Evening, person: PersonId, team: str) -> Evening:
    """A hello is never refused for its team. The guest sees in the room which one they have."""
    member = evening.member(person)
    if member and team not in ("", member.came_for):
        with suppress(Refused):
            return teams.join(evening, replace(member, came_for=team), team)
    return evening


def _changed(evening: Evening, presence: Presence, before: Member, after: Member) -> Evening:
    if after.wants_a_seat and not before.wants_a_seat:
        after = waiting_list.as_a_latecomer(evening, presence, after)
    return names.with_member(evening, after)
