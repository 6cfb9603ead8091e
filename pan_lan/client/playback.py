"""Telling a game at its pace. The client knows each outcome at once; the player must not."""

from collections import deque
from math import inf
from typing import Final, NamedTuple

from msgspec.structs import replace

from pan_lan.client.client import Client
from pan_lan.client.scene import LOG_LINES, GameScene, Scene, Told, shown_on
from pan_lan.client.verdict import OwnGame
from pan_lan.engine.board import Board
from pan_lan.engine.events import CardLaid, Events, TrickShown
from pan_lan.engine.record import Auto
from pan_lan.protocol.news import GameNews, Refusal
from pan_lan.protocol.pace import Beat, Pace, beats
from pan_lan.protocol.room import Room

# A client this many beats late skips ahead, to be back in step with the room.
MOST_BEATS_BEHIND: Final = 8


class PlaybackStep(NamedTuple):
    beat: Beat
    board: Board
    told: Told


class Playback:
    """The beats of one game that are yet to be shown, and the log of those that were."""

    def __init__(self, log: tuple[Told, ...] = ()) -> None:
        self.log = log
        self.wake_at = inf
        self._steps: deque[PlaybackStep] = deque()

    def cue(
        self, before: Board, after: Board, events: Events, pace: Pace, step: int, auto: Auto | None
    ) -> None:
        for beat in beats(events, pace):
            board = shown_on(beat.event, before, after)
            if not isinstance(beat.event, CardLaid):
                self._steps.append(PlaybackStep(beat, board, Told(step, beat.event, after, auto)))

    def frame(self, now: float) -> PlaybackStep | None:
        while self._steps:
            frame = self._steps[0]
            if self.wake_at == inf:
                self.wake_at = now + frame.beat.seconds
                if frame.beat.told:
                    self.log = (*self.log, frame.told)[-LOG_LINES:]
            if now < self.wake_at and len(self._steps) <= MOST_BEATS_BEHIND:
                return frame
            self._steps.popleft()
            self.wake_at = inf
        return None


class SceneMaker:
    """Turns what a client knows into the scene to show now."""

    def __init__(self, client: Client) -> None:
        self.playback = Playback()
        self._client = client
        self._game: GameNews | None = None
        self._room: Room | None = None
        self._scene: Scene | None = None
        self._refusal: Refusal | None = None
        self._played: tuple[OwnGame, ...] = ()

    def scene(self, now: float) -> Scene | None:
        """Call it after every packet, and at `playback.wake_at`."""
        client, heard, game = self._client, self._client.heard, self._client.game
        if (live := heard.room) is None:
            return None
        if heard.host_state == "replaced" and self._scene:
            # No beat may be left to ring an alarm that nothing would answer.
            self.playback = Playback(self.playback.log)
            return self._scene
        if game:
            self._follow(game, live.settings.pace)
        elif self._game:
            self._game, self.playback = None, Playback()
        frame = self.playback.frame(now)
        # New standings or a refused guess would give the outcome away, so both wait for it. A host
        # of several tables holds its own news back, and only a screen that is late need do more.
        if frame and self._room and (live.rounds is None or live.result or live.over):
            hosts = {"deputy": live.deputy, "takeover": live.takeover}
            room = replace(self._room, chat=live.chat, paused=live.paused, **hosts)
        else:
            room = self._room = live
        if not frame:
            self._refusal = client.refusal
        if not (frame and live.result):
            self._played = client.auditor.played
        self._scene = Scene(
            room,
            live.host_name or client.introduction.notice.name,
            heard.tables.me,
            self._game_scene(game, live, frame, now) if game else None,
            online=client.connection.is_online or client.is_done,
            checked=None if frame else heard.tables.checked,
            refusal=self._refusal,
            turned_away=client.turned_away,
            adjourned=heard.host_state == "adjourned",
            dropped_shuffles=client.auditor.dropped_shuffles,
            host_misbehaves=client.host_misbehaves,
            benched=client.own_seat.is_benched,
            played_for_me=client.own_seat.played_for_me,
            missed=client.auditor.missed,
            table=heard.tables.sight,
            played=self._played,
            codes=client.codes,
            ends_at=heard.tables.ends_at,
        )
        return self._scene

    def end_the_beat(self, now: float) -> float:
        """Returns the seconds that the beat had left, which the host must skip too."""
        if self.playback.wake_at == inf:
            return 0
        saved, self.playback.wake_at = max(0, self.playback.wake_at - now), now
        self._client.heard.tables.in_sight.opens_at -= saved
        return saved

    def seconds_left(self, now: float) -> float | None:
        """The turn clock, or a break's. It is hidden during a beat, whose length could tell."""
        client, tables = self._client, self._client.heard.tables
        if self.playback.wake_at != inf or not client.connection.is_online or client.is_done:
            return None
        if tables.deals_at is not None:
            return max(0.0, tables.deals_at - now)
        if tables.in_sight.closes_at is None:
            return None
        return max(0.0, tables.in_sight.closes_at - max(now, tables.in_sight.opens_at))

    def _follow(self, game: GameNews, pace: Pace) -> None:
        known, self._game = self._game, game
        if known is None or (known.number, known.people) != (game.number, game.people):
            # Someone who comes in late is told the tricks that are already on the board.
            tricks = enumerate(game.board.tricks, -len(game.board.tricks))
            self.playback = Playback(
                tuple(Told(n, TrickShown(trick), game.board) for n, trick in tricks)
            )
        elif game.step > known.step:
            # After a gap the board before these events is unknown: they are logged, not staged.
            pace = pace if game.step == known.step + 1 else "instant"
            self.playback.cue(known.board, game.board, game.events, pace, game.step, game.auto)

    def _game_scene(
        self, game: GameNews, room: Room, frame: PlaybackStep | None, now: float
    ) -> GameScene:
        client, board, result = self._client, frame.board if frame else game.board, room.result
        seat = client.seat
        view = None if seat is None else client.own_seat.view(game.number, board, seat)
        is_scored = board.stage == "over" and result is not None and result.game == game.number
        return GameScene(
            game.number,
            game.names,
            board,
            game.people,
            seat,
            view,
            asked=frame is None and view is not None and client.is_asked(view.seat, game, now),
            beat=frame.beat if frame else None,
            log=self.playback.log,
            stood_in=() if frame else game.stood_in,
            is_over=is_scored and frame is None,
        )
