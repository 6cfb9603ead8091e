"""Someone's evening: the lobby, each game and its result, and the podium."""

import asyncio
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Final, assert_never

from pan_lan.engine.moves import Move
from pan_lan.presentation.choices import (
    DeputyChoice,
    EveningChoice,
    LocalAction,
    MadeBy,
    TableChoice,
    Uncover,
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
from pan_lan.presentation.presenters.naming import ask_for_a_name
from pan_lan.presentation.presenters.overlays import open_overlay
from pan_lan.presentation.presenters.presenter import Presenter
from pan_lan.presentation.presenters.review import open_review
from pan_lan.presentation.presenters.saving import how_to_save, with_saving
from pan_lan.presentation.questions import menu, pastimes, rounds, sharing, table
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.presentation.sharing.local_player import LocalPlayer
from pan_lan.presentation.sharing.local_players import LocalPlayers
from pan_lan.presentation.sharing.scenes import for_all_to_read
from pan_lan.presentation.solo import Solo
from pan_lan.presentation.text import Line
from pan_lan.presentation.viewer import Presentation, Viewer
from pan_lan.protocol.requests import Guess, React, ReliableRequest, Request, Say
from pan_lan.protocol.text import LONGEST_CHAT, LONGEST_NAME
from pan_lan.runtime.tasks import alongside

if TYPE_CHECKING:
    from pan_lan.session.guest.visit import Visit

TICK_SECONDS: Final = 0.5


class TablePresenter(Presenter[TableChoice]):
    def __init__(self, viewer: Viewer, visit: "Visit", solo: bool = False) -> None:
        super().__init__(viewer)
        self._device = visit.device
        self._is_solo = solo
        self._solo = Solo(viewer.profile)
        self._here = LocalPlayers(viewer, visit.device)
        self._scene = self._shown = self._here.scene
        self._history = History()
        self._narrator = Narrator()
        self._hosts = HostsDialogs(viewer, visit.device, self._carry_out)
        self._left_result: int | None = None
        self._called_to: tuple[int, int] | None = None

    def page(self) -> Page:
        self._catch_up()
        self._shown = self._scene
        return super().page()

    async def run(self) -> None:
        async with alongside(self._tick()):
            async for _change in self._device.changes():
                self._catch_up()
                self.viewer.redraw()
                self._here.do_what_takes_no_choice()
                if self._solo.is_skipping(self._scene):
                    # Each step leads to another scene, and so to the next step.
                    self._device.fast_forward()

    def stir(self) -> None:
        # The key that brings them back, or that came too soon for a cover, may still be held when
        # there is something for it to pick.
        if self._scene.benched or self._here.cover.is_settling:
            self.viewer.guard.arm()
        if self._scene.benched:
            self._come_back()

    def run_out_of_input(self) -> None:
        """A watcher needs no keys."""
        if self._scene.wants_a_seat:
            self.close()

    @property
    def _moment(self) -> table.Moment:
        return table.moment_of(self._scene, self._left_result)

    @property
    def _visit(self) -> "Visit":
        """Whose table and clock are drawn."""
        return self._here.in_sight.visit

    def _heading(self) -> Heading:
        scene, moment, invitation = self._scene, self._moment, self._device.first.invitation()
        title = status.title(scene, moment, self._is_solo and not scene.sharers)
        command = invitation.commands[-1] if invitation and moment in ("game", "result") else ""
        return Heading(title, command, self._corner())

    def _corner(self) -> Line:
        return status.corner(self._scene, self._visit.seconds_left())

    def _body(self) -> Tabletop:
        scene, moment = for_all_to_read(self._scene), self._moment
        if moment == "podium":
            return podium_display(scene, self._history.feed())
        feed = self._history.feed(_("Press t to chat."))
        if moment == "result" and scene.room.rounds:
            return round_display(scene, scene.room.rounds, feed)
        if moment == "lobby" or scene.game is None:
            return lobby_display(scene, self._device.first.invitation(), feed)
        if moment == "result":
            return result_display(scene, scene.game, feed, self._solo.tally())
        return game_display(scene.game, scene.room, feed)

    def _caption(self, prompt: str) -> list[Line]:
        if self._hosts.offer():
            return [Line(prompt, "warning")]
        return status.caption(for_all_to_read(self._scene), self._moment, prompt)

    def _question(self) -> Question[TableChoice]:
        hints = self._is_solo and self.viewer.profile.preferences.hints
        usual = self._hosts.offer() or self._here.cover.question()
        usual = usual or table.table_question(self._scene, self._moment, hints)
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
        scene, invitation = for_all_to_read(self._scene), self._device.first.invitation()
        yield from self._narrator.invitation(invitation_lines(invitation, scene.is_owner))
        yield from self._narrator.lines(scene, self._solo.tally(), self._question().prompt)
        yield "" if self._is_solo else how_to_save(self.viewer, self._scene)
        if self._scene.room.over or self._scene.turned_away:
            self.close()

    def _escape(self) -> None:
        self._carry_out(LocalAction.MENU)

    def _carry_out(self, choice: TableChoice) -> None:
        if isinstance(choice, Say | React | Guess) and self._scene.sharers:
            self._open_menu(lambda: sharing.who_sends(self._scene, choice))
        else:
            self._carry_out_for(self._here.speaker, choice)

    def _carry_out_for(self, player: LocalPlayer, choice: TableChoice) -> None:
        if isinstance(choice, MadeBy):
            if maker := self._here.player(choice.person):
                self._carry_out_for(maker, choice.choice)
        elif isinstance(choice, LocalAction):
            self._act(player, choice)
        elif isinstance(choice, Uncover):
            self._here.cover.lift(choice.person)
        elif isinstance(choice, Move):
            self._move(choice)
        elif isinstance(choice, DeputyChoice):
            self._hosts.carry_out(choice)
        elif isinstance(choice, Watch):
            for visit in self._device.visits:
                visit.watch(choice.table)
        elif isinstance(choice, EveningChoice):
            open_overlay(self.viewer, player.visit, lambda: for_all_to_read(self._scene), choice)
        elif isinstance(choice, Request):
            self._send(player, choice)
        else:
            assert_never(choice)

    def _move(self, move: Move) -> None:
        """With the view that it was offered on, so that it answers no later question."""
        game = self._shown.game
        if game and game.view and (mover := self._here.player(game.people[game.view.seat])):
            mover.visit.choose(move, game.view)

    def _act(self, player: LocalPlayer, action: LocalAction) -> None:
        viewer, game = self.viewer, self._scene.game
        match action:
            case LocalAction.RULES:
                viewer.open(Rules(viewer, game.board if game else None))
            case LocalAction.CHAT:
                box = TextBox("", LONGEST_CHAT)
                viewer.open(Prompt(viewer, _("Say something"), box, self._say))
            case LocalAction.MENU:
                self._open_menu(self._menu)
            case LocalAction.LOBBY:
                self._left_result = game.number if game else None
            case LocalAction.WATCH:
                self._open_menu(lambda: rounds.which_table(self._scene))
            case LocalAction.FAST_FORWARD:
                self._device.fast_forward()
            case LocalAction.SKIP_TO_RESULT:
                self._solo.skipped_game = game.number if game else None
                self._device.fast_forward()
            case LocalAction.DEAL_TO_NEW_RIVALS:
                for order in self._solo.orders_for_new_rivals(self._scene):
                    player.visit.send(order)
            case LocalAction.REVIEW:
                if (last := player.last_game or self._here.last_game) and last.record:
                    open_review(viewer, last.record, last.my_name)
            case LocalAction.LEARN:
                viewer.open(LessonPresenter(viewer, player.name or _("You")))
            case LocalAction.PLAY | LocalAction.SIT_OUT:
                player.want_to_play(action is LocalAction.PLAY)
            case LocalAction.RENAME:
                box = TextBox(player.name, LONGEST_NAME)
                viewer.open(Prompt(viewer, _("Your name"), box, player.rename))
            case LocalAction.CODE:
                self._hosts.ask_for_a_code(player.visit)
            case LocalAction.COME_BACK:
                player.visit.come_back()
            case LocalAction.ADD_A_PLAYER:
                if add := self._device.add_a_player:
                    ask_for_a_name(viewer, _("Who else is playing?"), add)
            case LocalAction.LEAVE_THE_DEVICE:
                player.visit.leave_the_device()
            case LocalAction.QUIT:
                self._ask_before_leaving()
            case LocalAction.LEAVE:
                self.close()
            case _:
                assert_never(action)

    def _menu(self) -> Question[TableChoice]:
        preferences, may_review = self.viewer.profile.preferences, bool(self._here.last_game)
        options = menu.menu(
            self._scene, self._is_solo, preferences, self._hosts.deputy_status, may_review
        )
        # In lines a bare Enter is easily one too many, so there it only closes the menu.
        return Question(_("Menu"), options, len(options) if self.viewer.reads_lines else 0)

    def _open_menu(self, question: Callable[[], Question[TableChoice]]) -> None:
        self.viewer.open(Menu(self.viewer, question, self._carry_out))

    def _say(self, text: str) -> None:
        self._carry_out(Say(text))

    def _send(self, player: LocalPlayer, request: Request) -> None:
        """An order is repeated until it is answered. Anything else is sent once, or not at all."""
        if isinstance(request, ReliableRequest) or player.scene.can_be_heard:
            player.visit.send(request)
        else:
            unsent = _("That was not sent, because the host cannot hear you just now.")
            self.viewer.notify(Notice(unsent, "warning"))

    def _come_back(self) -> None:
        for visit in self._device.visits:
            visit.come_back()

    def _ask_before_leaving(self) -> None:
        """A typed line is no slip, so in lines only a host is asked, for the others' sake."""
        is_host = self._scene.is_owner and not self._is_solo
        is_finished = self._scene.room.over or self._scene.turned_away
        if is_finished or (self.viewer.reads_lines and not is_host):
            self.close()
        else:
            self._open_menu(lambda: menu.leaving(self._scene, self._is_solo))

    def _catch_up(self) -> None:
        with self.viewer.voice.speaking():
            notices = list(self._here.catch_up())
            before, self._scene = self._scene, self._here.scene
            self._history.catch_up(self._scene)
            if self._is_solo:
                self._solo.catch_up(self._scene)
            for notice in (*status.seating(before, self._scene), *notices):
                self.viewer.notify(notice)
            for player in self._here.players:
                self._hosts.catch_up(player.scene_before, player.scene)
            called_to, self._called_to = self._called_to, self._decision()
            if self._called_to not in (None, called_to):
                self._call_to_move()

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
                    self._device.first.invitation(),
                    self._hosts.deputy_status,
                    len(self.viewer.profile.notices),
                )
            ):
                self.viewer.redraw()
