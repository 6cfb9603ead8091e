"""What `host` prints of its evening: lines of JSON for a script, or words if it has no screen."""

import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

from pan_lan.cli.output import complain, emit, tell
from pan_lan.host.people import codes
from pan_lan.host.scoring import ranking
from pan_lan.host.state.evening import Appointment, Evening
from pan_lan.net.address import Address
from pan_lan.net.places import address_of
from pan_lan.presentation.language import _
from pan_lan.presentation.words.hosts import (
    awaiting_approval,
    big_screen,
    lingering,
    outdated_deputy,
    standby_command,
)
from pan_lan.presentation.words.resuming import may_be_finished, summary
from pan_lan.presentation.words.schedule import ends_early
from pan_lan.protocol.epochs import ordinal
from pan_lan.protocol.room import Result
from pan_lan.runtime.console.shell import command
from pan_lan.runtime.problem import Problem
from pan_lan.session.guest.saving import unsaved
from pan_lan.session.host.hosting import Hosted
from pan_lan.session.invitation import Invitation
from pan_lan.store.resuming import SavedEvening


class HostReport:
    def __init__(self, as_json: bool, headless: bool) -> None:
        self._as_json = as_json
        self._headless = headless
        self._in_words = headless and not as_json
        # A screen takes over `sys.stdout` while it runs.
        self._stdout = sys.stdout
        self._hosted: Hosted | None = None
        self._has_told_the_end = False

    @property
    def has_adjourned(self) -> bool:
        return self._hosted is not None and self._hosted.is_adjourned

    def resuming(self, chosen: SavedEvening, unfinished: list[SavedEvening]) -> None:
        tell(_("Resuming the evening of {evening}.").format(evening=summary(chosen)))
        if others := [each for each in unfinished if each.was_used and each.path != chosen.path]:
            advice = _("To resume one of these instead, run {command} at a terminal:")
            tell(advice.format(command=command("host --resume")))
            for other in others:
                tell(f"  {summary(other)}")

    async def silent_successor(self, name: str) -> None:
        """Where there is nobody to ask."""
        tell(may_be_finished(name))

    def ready(self, hosted: Hosted) -> None:
        self._hosted, invitation = hosted, hosted.invitation()
        if self._headless:
            hosted.host_loop.on_new_codes = partial(self._new_codes, hosted)
            hosted.host_loop.on_outdated_deputy = lambda name: tell(outdated_deputy(name))
            controller = hosted.host_loop.host.controller
            if controller.timekeeper.ends_early(controller.evening):
                tell(ends_early())
        if self._as_json:
            web = {"web": invitation.web} if invitation.web else {}
            with redirect_stdout(self._stdout):
                emit(event="ready", address=str(hosted.address), **web, **_codes(hosted))
        if self._in_words:
            tell(_opening(hosted.host_loop.host.evening))
            for way_in in invitation.commands:
                tell(f"  {way_in}")
            if invitation.web:
                tell(_("Phones open {url}").format(url=invitation.web))
            tell(big_screen(invitation.address, invitation.web))
            _tell_the_codes(hosted)

    def asking(self, key: bytes) -> None:
        tell(awaiting_approval(key))

    def standing_by(self) -> None:
        if self._as_json:
            with redirect_stdout(self._stdout):
                emit(event="standing_by")
        if self._in_words:
            tell(_("This computer has a copy of the evening, and takes over if the host stops."))

    def _new_codes(self, hosted: Hosted) -> None:
        if self._as_json:
            emit(event="codes", **_codes(hosted))
        else:
            _tell_the_codes(hosted)

    def game_over(self, result: Result, record: Path | Problem) -> None:
        path = str(record) if isinstance(record, Path) else None
        if self._as_json:
            with redirect_stdout(self._stdout):
                emit(
                    event="game_over",
                    winner=result.winner,
                    record=path,
                    game=ordinal(result.game),
                    **_whereabouts(result),
                )
        if self._in_words:
            tell(_("{name} wins!").format(name=result.winner) + (f" {path}" if path else ""))
        # A host with a screen is told there, as any guest is.
        if isinstance(record, Problem) and self._headless:
            complain(unsaved(record))

    def lingering(self, seconds: float, awaited: list[str]) -> None:
        self.evening_over()
        tell(lingering(awaited, seconds))

    def evening_over(self) -> None:
        """It says nothing of an evening at one table, or of one that is only adjourned."""
        if self._hosted is None or self._has_told_the_end:
            return
        self._has_told_the_end = True
        host_loop = self._hosted.host_loop
        evening, saved = host_loop.host.evening, host_loop.results.path
        if host_loop.unsaved_results:
            complain(host_loop.unsaved_results)
        if evening.has_another_host and evening.deputy and self._headless:
            self._went_to(evening.deputy)
        if not (evening.in_rounds and evening.phase == "over"):
            return
        rows, path = ranking.standings(evening), str(saved) if saved else None
        champion = rows[0].name if ranking.champion(evening, rows) else None
        if self._as_json:
            emit(event="evening_over", champion=champion, results=path)
        if self._in_words and champion:
            tell(_("{name} is the champion!").format(name=champion) + (f" {path}" if path else ""))

    def _went_to(self, host: Appointment) -> None:
        address = address_of(host.place, Address("127.0.0.1"))
        if self._as_json:
            emit(event="replaced", address=str(address) if address else None)
        else:
            tell(
                _("{name} now hosts the evening. To join as a guest, type:").format(name=host.name)
            )
            tell(f"  {Invitation(address.short if address else '').commands[-1]}")


def _codes(hosted: Hosted) -> dict[str, str]:
    evening = hosted.host_loop.host.evening
    return {"code": codes.host_code(evening), "deputy_code": codes.deputy_code(evening)}


def _tell_the_codes(hosted: Hosted) -> None:
    words = _(
        "The host code is {code}. Whoever gives it, from the menu or with --code, is a co-host."
    )
    tell(words.format_map(_codes(hosted)))
    tell(_("So that the evening can outlive this computer, run this on one that you trust:"))
    tell(f"  {standby_command(hosted.invitation().address, _codes(hosted)['deputy_code'])}")


def _whereabouts(result: Result) -> dict[str, int | str]:
    if not result.round:
        return {"table": result.table}
    return {"table": result.table, "round": "final" if result.is_final else result.round}


def _opening(evening: Evening) -> str:
    if not evening.in_rounds:
        opened = _("The table is open, and deals once its {seats} seats are full. Guests type:")
        return opened.format(seats=evening.settings.seats)
    if evening.round:
        return _("The room is open, and the rounds go on. Guests type:")
    if evening.players_wanted is None:
        return _("The room is open, and waits for a co-host to deal. Guests type:")
    opened = _("The room is open, and deals once {players} players are there. Guests type:")
    return opened.format(players=evening.players_wanted)
