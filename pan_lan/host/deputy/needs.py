"""What a deputy must understand, since it drops from its copy whatever it does not know."""

from pan_lan.host.people import devices
from pan_lan.host.state.evening import Evening
from pan_lan.protocol.features import Feature
from pan_lan.protocol.rounds import Schedule


def needed_features(evening: Evening) -> set[Feature]:
    """Those without which another host would seat or score this evening differently."""
    is_needed: dict[Feature, object] = {
        "schedule": evening.schedule != Schedule(),
        "teams": evening.teams or evening.teams_wanted,
        "sharing": evening.in_rounds and devices.groups(evening.guests),
    }
    return {feature for feature, is_so in is_needed.items() if is_so}
