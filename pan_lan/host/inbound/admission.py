"""What a hello must show to get in. Nothing here changes the evening."""

from pan_lan.host.inbound.request_guard import RequestGuard
from pan_lan.host.people import devices, moderation, seat_transfer
from pan_lan.host.people.codes import CodeChecker, Grant
from pan_lan.host.state.evening import Evening, Member
from pan_lan.host.state.refused import Refused
from pan_lan.protocol.requests import Hello


def check(
    evening: Evening, codes: CodeChecker, guard: RequestGuard, key: bytes, hello: Hello
) -> Grant:
    grant = codes.grant_for(evening, key, hello.code) if hello.code else "guest"
    if hello.code:
        guard.check_code(grant != "guest")
    # A seat's code brings nobody new, so it alone passes the lock and the password.
    is_known = key == evening.owner or evening.guest(key) or evening.absentee(key)
    if not (is_known or isinstance(grant, Member)):
        seat_transfer.check_it_has_not_moved(evening, key, hello)
        if moderation.was_removed(evening, hello):
            raise Refused("removed")
        if evening.locked:
            raise Refused("locked")
        # The host's own screen was never told the password, and may bring someone in.
        if evening.password and not devices.users_of(evening, hello.device):
            guard.check_password(evening.password, hello.password)
    return grant
