"""Saving results from a screen, as a page or a spreadsheet."""

from dataclasses import replace
from functools import partial

from pan_lan.client.scene import Scene
from pan_lan.presentation.choices import SaveAs, Show, TableChoice
from pan_lan.presentation.language import _, explain
from pan_lan.presentation.presenters.dialogs import Menu
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.presentation.report import Report
from pan_lan.presentation.spreadsheets import spreadsheet
from pan_lan.presentation.viewer import Viewer
from pan_lan.runtime.console.shell import command
from pan_lan.runtime.problem import Problem
from pan_lan.session.results_file import results_of
from pan_lan.store.exports import save_export


def with_saving(
    question: Question[TableChoice], viewer: Viewer, scene: Scene
) -> Question[TableChoice]:
    if not _may_save(viewer, scene):
        return question
    save: Option[TableChoice] = Option(_("Save the results"), Show.WAYS_TO_SAVE, key="s")
    return replace(question, options=[*question.options, save])


def how_to_save(viewer: Viewer, scene: Scene) -> str:
    """For plain mode, which does not stay on the podium."""
    words = _("To save the results, open Past evenings, or type: {command}")
    export = command("results -o pan-lan.html")
    return words.format(command=export) if _may_save(viewer, scene) and not viewer.is_script else ""


def _may_save(viewer: Viewer, scene: Scene) -> bool:
    return bool(scene.room.over and viewer.results_page and results_of("", "", scene.room))


def offer_to_save(viewer: Viewer, report: Report) -> None:
    viewer.open(Menu(viewer, _forms, partial(_save, viewer, report)))


def _forms() -> Question[SaveAs]:
    options = [
        Option(_("A web page"), SaveAs.PAGE, (_("to send round"),)),
        Option(_("A spreadsheet"), SaveAs.SPREADSHEET, ("CSV",)),
    ]
    return Question(_("Save the results"), options)


def _save(viewer: Viewer, report: Report, form: SaveAs) -> None:
    assert viewer.results_page, "only someone who has files of their own is offered this"
    is_a_page = form is SaveAs.PAGE
    data = viewer.results_page(report).encode() if is_a_page else spreadsheet(report.records())
    kinds = [_("league")] * report.is_a_league + [_("teams")] * report.of_teams
    stem = "-".join(["pan-lan", *kinds, f"{report.evenings[-1].date:%Y-%m-%d}"])
    try:
        news = _("Saved as {path}").format(path=save_export(stem, form.value, data))
    except Problem as problem:
        news = explain(problem)
    # A notice would fade before a long path could be copied down.
    viewer.open(Menu[SaveAs](viewer, lambda: Question(news), lambda choice: None))
