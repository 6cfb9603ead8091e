"""A guest's own copy of each game, and of the evening's results."""

from pan_lan.client.scene import Scene
from pan_lan.client.verdict import Checked
from pan_lan.protocol.room import Room
from pan_lan.runtime.problem import Problem
from pan_lan.session.guest.visit import Visit
from pan_lan.session.results_file import ResultsFile, unsaved_results
from pan_lan.store.profile import Profile
from pan_lan.store.records import keep_record, record_path


async def save_records(visit: Visit, profile: Profile) -> None:
    """A full disk is no reason to stop playing, and is told of once."""
    seen: set[int] = set()
    has_told = False
    async for _change in visit.device.changes():
        checks = (check for each in visit.device.visits for check in _checks(each.scene))
        games = {each.game: each.record for each in checks if each}
        for game, record in games.items():
            if record and game not in seen:
                try:
                    keep_record(record, record_path(visit.client.introduction.evening_id, game))
                except Problem as why:
                    if not has_told:
                        profile.notices.append(unsaved(why))
                    has_told = True
        seen = set(games)


def _checks(scene: Scene) -> tuple[Checked | None, ...]:
    return *scene.missed, *(game.checked for game in scene.played), scene.checked


async def save_standings(visit: Visit, profile: Profile) -> None:
    introduction, has_told = visit.client.introduction, False
    file = ResultsFile(introduction.evening_id, introduction.notice.name)

    def save() -> None:
        nonlocal has_told
        try:
            file.update(_latest_room(visit))
        except Problem as why:
            if not has_told:
                profile.notices.append(unsaved_results(why))
            has_told = True

    try:
        async for _change in visit.device.changes():
            save()
    finally:
        # Plain mode leaves on seeing the last scene, which can be before this task has.
        save()


def _latest_room(visit: Visit) -> Room:
    """The people of one device hear the end at different moments, and it may close at the first."""
    rooms = (each.scene.room for each in visit.device.visits)
    return max(rooms, key=lambda room: (room.epoch, room.revision, room.over))


def unsaved(why: Problem) -> Problem:
    return Problem("Play goes on, but that game is not saved. {why}", why=why)
