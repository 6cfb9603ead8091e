"""A guest of a `Party`, as a presenter knows one."""

from pan_lan.session.guest.device import Device
from pan_lan.session.invitation import Invitation


class PartyVisit:
    """What a `Visit` is to a presenter, for a guest of a `Party` and any who share their device."""

    was_let_in = True

    def __init__(self, guest, web=None, device=None):
        self.guest = guest
        self.device = device or Device()
        self.device.add(self)
        if device is None and guest.hello.device:
            for other in guest.party.guests:
                if other is not guest and other.hello.device == guest.hello.device:
                    PartyVisit(other, web, self.device)
        self.deputy = None
        self.key = guest.key.public
        self.invitation = lambda: Invitation("192.168.1.5", web)

    @property
    def client(self):
        return self.guest.client

    @property
    def scene(self):
        return self.guest.scene

    async def scenes(self):
        async for _change in self.device.changes():
            yield self.scene

    def fast_forward(self):
        pass

    def seconds_left(self):
        return self.guest.scene_maker.seconds_left(self.guest.party.now)

    def choose(self, move, answering):
        self.guest.choose(move, answering)
        self.device.note_a_change()

    def send(self, request):
        self.guest.send(request)
        self.device.note_a_change()

    def watch(self, table):
        self.guest.watch(table)
        self.device.note_a_change()

    def want_to_play(self, plays):
        self.guest.want_to_play(plays)
        self.device.note_a_change()

    def rename(self, name):
        self.guest.rename(name)
        self.device.note_a_change()

    def give_code(self, typed):
        self.guest.give_code(typed)
        self.device.note_a_change()

    def come_back(self):
        self.guest.come_back()
        self.device.note_a_change()
