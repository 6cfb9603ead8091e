"""A person's way into an evening, in the steps between which they may be asked something."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, field, replace

from pan_lan.net.address import Address
from pan_lan.net.discovery.nearby import Nearby
from pan_lan.protocol.features import SAME_KEY
from pan_lan.protocol.room import Room
from pan_lan.runtime.retry_policy import RetryPolicy
from pan_lan.runtime.tasks import alongside
from pan_lan.session.guest.deputy_status import CanStandBy
from pan_lan.session.guest.empty_seats import EmptySeat, empty_seats
from pan_lan.session.guest.joining import Found, find, look_nearby
from pan_lan.session.guest.saving import save_records, save_standings
from pan_lan.session.guest.sharers import visiting_together
from pan_lan.session.guest.visit import WALL_NAME, Collaborators, Visit, visiting
from pan_lan.session.invitation import Invitation
from pan_lan.store.identity import Identity, Kind, claim_identity
from pan_lan.store.profile import Profile


@dataclass(frozen=True)
class Entrance(ABC):
    address: Address | None
    """None for the evening nearby."""
    bind: str
    code: str | None = field(default=None, repr=False, kw_only=True)
    """The host code, or a seat's."""

    @property
    def needs_a_name(self) -> bool:
        return False

    def named(self, name: str) -> "Entrance":
        return self

    async def look_nearby(self, retry_policy: RetryPolicy) -> list[Nearby]:
        return await look_nearby(self.bind, retry_policy)

    async def find(self, address: Address, retry_policy: RetryPolicy) -> Found:
        return await find(address, self.bind, retry_policy)

    async def empty_seats(self, found: Found) -> list[EmptySeat]:
        """Those that may be this person's, under another name."""
        return []

    @abstractmethod
    def enter(
        self, found: Found, password: str | None, retry_policy: RetryPolicy, seat: EmptySeat | None
    ) -> AbstractAsyncContextManager[Visit]: ...


@dataclass(frozen=True)
class LaptopEntrance(Entrance):
    """With a key from the data folder, where the records go too."""

    profile: Profile
    name: str | None
    plays: bool = True
    was_typed: bool = True
    """Only a typed address is worth remembering: an announced one names tonight's evening."""
    deputy: CanStandBy | None = None
    team: str | None = None
    sharers: Sequence[str] = ()
    """The names of the others who play on this laptop."""

    @property
    def needs_a_name(self) -> bool:
        return self.name is None

    def named(self, name: str) -> Entrance:
        return replace(self, name=name)

    async def empty_seats(self, found: Found) -> list[EmptySeat]:
        if self.code or not (self.plays and self.name):
            return []
        return await empty_seats(found, self.profile, self.name)

    @asynccontextmanager
    async def enter(
        self, found: Found, password: str | None, retry_policy: RetryPolicy, seat: EmptySeat | None
    ) -> AsyncIterator[Visit]:
        # A watcher has keys of its own, so that it never picks up a crashed player's hand.
        kind: Kind = "player" if self.plays else "watcher"
        with claim_identity(
            self.profile, self.name, kind, seat.secret if seat else None
        ) as identity:
            route = found.route(self.bind)
            arrival = visiting_together(
                route,
                found.introduction,
                identity,
                self.sharers,
                self.plays,
                password,
                retry_policy,
                code=self.code,
                team=self.team,
                collaborators=Collaborators(route.invitation, self.deputy),
            )
            async with (
                arrival as visit,
                alongside(save_records(visit, self.profile)),
                alongside(save_standings(visit, self.profile)),
            ):
                if self.address and self.was_typed:
                    self.profile.remember(self.address.short)
                yield visit


@dataclass(frozen=True)
class PhoneEntrance(Entrance):
    """With the key that the browser's cookie stands for, and no files."""

    identity: Identity
    invite: Callable[[Room], Invitation] | None = None
    """The address that it dials is the host's own, and of no use to others."""

    def enter(
        self, found: Found, password: str | None, retry_policy: RetryPolicy, seat: EmptySeat | None
    ) -> AbstractAsyncContextManager[Visit]:
        route = found.route(self.bind)
        return visiting_together(
            route,
            found.introduction,
            self.identity,
            password=password,
            retry_policy=retry_policy,
            code=self.code,
            extra_features=(SAME_KEY,),
            collaborators=Collaborators(self.invite),
        )


@dataclass(frozen=True)
class WallEntrance(Entrance):
    """With no name, a key for this run alone, and no files."""

    invite: Callable[[Room], Invitation] | None = None
    """Without it, others are invited to the address that this wall dials."""

    def enter(
        self, found: Found, password: str | None, retry_policy: RetryPolicy, seat: EmptySeat | None
    ) -> AbstractAsyncContextManager[Visit]:
        route, identity = found.route(self.bind), Identity(secrets.token_bytes(32), WALL_NAME)
        return visiting(
            route,
            found.introduction,
            identity,
            password=password,
            retry_policy=retry_policy,
            wall=True,
            collaborators=Collaborators(self.invite or route.invitation),
        )
