"""Someone's evening: the lobby, each game and its result, and the podium."""

import asyncio
from collections.abc import Iterator
from typing import TYPE_CHECKING, Final, assert_never

from pan_lan.client.scene import Scene
from pan_lan.client.verdict import Checked
from pan_lan.engine.moves import Move
from pan_lan.presentation.choices import (
    DeputyChoice,
    EveningChoice,
    LocalAction,
    TableChoice,
    Watch,
)
from pan_lan.presentation.displays import status
from pan_lan.presentation.displays.game import game_display
from pan_lan.presentation.displays.lobby import invitation_lines, lobby_display
from pan_lan.presentation.displays.standings import podium_display, result_display, round_display
from pan_lan.presentation.feed import History
from pan_lan.presentation.language import _
from pan_lan.presentation.narrator import Narrator
from pan_lan.presentation.page import Bell, Heading, Notice, Page, Tabletop, TextBox
from pan_lan.presentation.presenters.dialogs import Menu, Prompt, Rules
from pan_lan.presentation.presenters.hosts import HostsDialogs
from pan_lan.presentation.presenters.lesson import LessonPresenter
from pan_lan.presentation.presenters.overlays import open_overlay
from pan_lan.presentation.presenters.presenter import Presenter
from pan_lan.presentation.presenters.review import open_review
from pan_lan.presentation.presenters.saving import how_to_save, with_saving
from pan_lan.presentation.questions import menu, pastimes, rounds, table
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.presentation.solo import Solo
from pan_lan.presentation.text import Line
from pan_lan.presentation.viewer import Presentation, Viewer
from pan_lan.presentation.words import absence, evening
from pan_lan.protocol.requests import ReliableRequest, Request, Say
from pan_lan.protocol.text import LONGEST_CHAT, LONGEST_NAME
from pan_lan.runtime.tasks import alongside

if TYPE_CHECKING:
    from pan_lan.session.guest.visit import Visit

TICK_SECONDS: Final = 0.5


class TablePresenter(Presenter[TableChoice]):
    def __init__(self, viewer: Viewer, visit: "Visit", solo: bool = False) -> None:
        super().__init__(viewer)
        self._visit = visit
        self._is_solo = solo
        self._solo = Solo(viewer.profile)
        self._scene = self._shown = visit.scene
        self._last_seen = visit.scene
        """The latest scene in which this person was there to look."""
        self._history = History()
        self._narrator = Narrator()
        self._hosts = HostsDialogs(viewer, visit, self._carry_out)
        self._left_result: int | None = None
        self._last_game: Checked | None = None
        """The latest whose record was seen. It can be reviewed all through the next one."""
        self._called_to: tuple[int, int] | None = None

    def page(self) -> Page:
        self._catch_up()
        self._shown = self._scene
        return super().page()

    async def run(self) -> None:
        async with alongside(self._tick()):
            async for _scene in self._visit.scenes():
                self._catch_up()
                self.viewer.redraw()
                if self._solo.is_skipping(self._scene):
                    # Each step leads to another scene, and so to the next step.
                    self._visit.fast_forward()

    def stir(self) -> None:
        if self._scene.benched:
            # The key that brings them back may still be held when their move is asked for.
            self.viewer.guard.arm()
            self._visit.come_back()

    def run_out_of_input(self) -> None:
        """A watcher needs no keys."""
        if self._scene.wants_a_seat:
            self.close()

    @property
    def _moment(self) -> table.Moment:
        return table.moment_of(self._scene, self._left_result)

    @property
    def _my_name(self) -> str:
        return self._scene.myself.name if self._scene.myself else ""

    def _heading(self) -> Heading:
        scene, moment, invitation = self._scene, self._moment, self._visit.invitation()
        title = status.title(scene, moment, self._is_solo)
        command = invitation.commands[-1] if invitation and moment in ("game", "result") else ""
        return Heading(title, command, self._corner())

    def _corner(self) -> Line:
        return status.corner(self._scene, self._visit.seconds_left())

    def _body(self) -> Tabletop:
        scene, moment = self._scene, self._moment
        if moment == "podium":
            return podium_display(scene, self._history.feed())
        feed = self._history.feed(_("Press t to chat."))
        if moment == "result" and scene.room.rounds:
            return round_display(scene, scene.room.rounds, feed)
        if moment == "lobby" or scene.game is None:
            return lobby_display(scene, self._visit.invitation(), feed)
        if moment == "result":
            return result_display(scene, scene.game, feed, self._solo.tally())
        return game_display(scene.game, scene.room, feed)

    def _caption(self, prompt: str) -> list[Line]:
        if self._hosts.offer():
            return [Line(prompt, "warning")]
        return status.caption(self._scene, self._moment, prompt)

    def _question(self) -> Question[TableChoice]:
        hints = self._is_solo and self.viewer.profile.preferences.hints
        usual = self._hosts.offer() or table.table_question(self._scene, self._moment, hints)
        if self._is_solo:
            return self._solo.question(usual, self._scene, self._moment)
        return with_saving(usual, self.viewer, self._scene)

    def _shortcuts(self) -> list[Option[TableChoice]]:
        usual = menu.shortcuts(self._scene, self._moment)
        return self._solo.shortcuts(usual, self._moment) if self._is_solo else usual

    def _unlisted(self) -> list[Option[TableChoice]]:
        return (
            []
            if self._moment == "podium"
            else [*pastimes.reactions(), pastimes.chat(), pastimes.standings()]
        )

    def _decision(self) -> tuple[int, int] | None:
        game = self._scene.game
        return (game.number, game.board.decision) if game and game.asked else None

    def _new_lines(self) -> Iterator[str]:
        self._catch_up()
        how_to_join = invitation_lines(self._visit.invitation(), with_the_wall=self._scene.is_owner)
        yield from self._narrator.invitation(how_to_join)
        yield from self._narrator.lines(self._scene, self._solo.tally(), self._question().prompt)
        yield "" if self._is_solo else how_to_save(self.viewer, self._scene)
        if self._scene.room.over or self._scene.turned_away:
            self.close()

    def _escape(self) -> None:
        self._act(LocalAction.MENU)

    def _carry_out(self, choice: TableChoice) -> None:
        if isinstance(choice, LocalAction):
            self._act(choice)
        elif isinstance(choice, Move):
            # With the view that it was offered on, so that it answers no later question.
            if (game := self._shown.game) and game.view:
                self._visit.choose(choice, game.view)
        elif isinstance(choice, DeputyChoice):
            self._hosts.carry_out(choice)
        elif isinstance(choice, Watch):
            self._visit.watch(choice.table)
        elif isinstance(choice, EveningChoice):
            open_overlay(self.viewer, self._visit, choice)
        elif isinstance(choice, Request):
            self._send(choice)
        else:
            assert_never(choice)

    def _act(self, action: LocalAction) -> None:
        viewer, game = self.viewer, self._scene.game
        match action:
            case LocalAction.RULES:
                viewer.open(Rules(viewer, game.board if game else None))
            case LocalAction.CHAT:
                box = TextBox("", LONGEST_CHAT)
                viewer.open(Prompt(viewer, _("Say something"), box, self._say))
            case LocalAction.MENU:
                viewer.open(Menu(viewer, self._menu, self._carry_out))
            case LocalAction.LOBBY:
                self._left_result = game.number if game else None
            case LocalAction.WATCH:
                viewer.open(Menu(viewer, self._tables, self._carry_out))
            case LocalAction.FAST_FORWARD:
                self._visit.fast_forward()
            case LocalAction.SKIP_TO_RESULT:
                self._solo.skipped_game = game.number if game else None
                self._visit.fast_forward()
            case LocalAction.DEAL_TO_NEW_RIVALS:
                for order in self._solo.orders_for_new_rivals(self._scene):
                    self._visit.send(order)
            case LocalAction.REVIEW:
                if (last := self._last_game) and last.record:
                    open_review(viewer, last.record, last.my_name)
            case LocalAction.LEARN:
                viewer.open(LessonPresenter(viewer, self._my_name or _("You")))
            case LocalAction.PLAY | LocalAction.SIT_OUT:
                self._visit.want_to_play(action is LocalAction.PLAY)
                self._say_when_it_starts()
            case LocalAction.RENAME:
                box = TextBox(self._my_name, LONGEST_NAME)
                viewer.open(Prompt(viewer, _("Your name"), box, self._rename))
            case LocalAction.CODE:
                self._hosts.ask_for_a_code()
            case LocalAction.COME_BACK:
                self._visit.come_back()
            case LocalAction.QUIT:
                self._ask_before_leaving()
            case LocalAction.LEAVE:
                self.close()
            case _:
                assert_never(action)

    def _menu(self) -> Question[TableChoice]:
        preferences, may_review = self.viewer.profile.preferences, self._last_game is not None
        options = menu.menu(
            self._scene, self._is_solo, preferences, self._hosts.deputy_status, may_review
        )
        # In lines a bare Enter is easily one too many, so there it only closes the menu.
        return Question(_("Menu"), options, len(options) if self.viewer.reads_lines else 0)

    def _tables(self) -> Question[TableChoice]:
        return rounds.which_table(self._scene)

    def _leaving(self) -> Question[TableChoice]:
        return menu.leaving(self._scene, self._is_solo)

    def _say(self, text: str) -> None:
        self._send(Say(text))

    def _send(self, request: Request) -> None:
        """An order is repeated until it is answered. Anything else is sent once, or not at all."""
        if isinstance(request, ReliableRequest) or self._scene.can_be_heard:
            self._visit.send(request)
        else:
            unsent = _("That was not sent, because the host cannot hear you just now.")
            self.viewer.notify(Notice(unsent, "warning"))

    def _rename(self, name: str) -> None:
        self._visit.rename(name)
        self._say_when_it_starts()

    def _say_when_it_starts(self) -> None:
        game = self._scene.game
        if self._moment == "game" and game and game.seat is not None:
            self.viewer.notify(Notice(_("That starts with the next game.")))

    def _ask_before_leaving(self) -> None:
        """A typed line is no slip, so in lines only a host is asked, for the others' sake."""
        is_host = self._scene.is_owner and not self._is_solo
        is_finished = self._scene.room.over or self._scene.turned_away
        if is_finished or (self.viewer.reads_lines and not is_host):
            self.close()
        else:
            self.viewer.open(Menu(self.viewer, self._leaving, self._carry_out))

    def _catch_up(self) -> None:
        before, self._scene = self._scene, self._visit.scene
        with self.viewer.voice.speaking():
            self._history.catch_up(self._scene)
            self._note_the_last_game(before)
            if self._is_solo:
                self._solo.catch_up(self._scene)
            for notice in status.notices(before, self._scene):
                self.viewer.notify(notice)
            self._say_what_was_missed(before)
            self._hosts.catch_up(before, self._scene)
            called_to, self._called_to = self._called_to, self._decision()
            if self._called_to not in (None, called_to):
                self._call_to_move()

    def _say_what_was_missed(self, before: Scene) -> None:
        scene, seen = self._scene, self._last_seen
        if not (scene.online and scene.myself and not scene.myself.away):
            return
        self._last_seen = scene
        if seen is not before and seen.me == scene.me:
            moves = evening.moves_made_for_me(scene)
            if news := absence.while_you_were_away(seen, scene, moves):
                self.viewer.notify(Notice(news, "warning"))

    def _note_the_last_game(self, before: Scene) -> None:
        scene = self._scene
        is_news = self._last_game is None or scene.missed != before.missed
        for checked in (*scene.missed * is_news, scene.checked):
            if checked and checked.record and checked is not self._last_game:
                self._last_game = checked
                if checked.my_name:
                    self.viewer.profile.remember_playing_as(checked.my_name)

    def _call_to_move(self) -> None:
        viewer = self.viewer
        if viewer.profile.preferences.bell:
            viewer.notify(Bell())
        for in_front in viewer.stack[-1:]:
            if in_front is not self:
                self._call_from_behind(in_front)

    def _call_from_behind(self, in_front: Presentation) -> None:
        if self.viewer.reads_lines and isinstance(in_front, Menu):
            # Nothing shows through a menu that is read out.
            self.viewer.close(in_front)
        else:
            self.viewer.notify(Notice(_("Your turn!")))

    async def _tick(self) -> None:
        """The clock, the host's address and a deputy's status change with no new scene."""
        drawn = None
        while True:
            await asyncio.sleep(TICK_SECONDS)
            if drawn != (
                drawn := (
                    self._corner(),
                    self._visit.invitation(),
                    self._hosts.deputy_status,
                    len(self.viewer.profile.notices),
                )
            ):
                self.viewer.redraw()
