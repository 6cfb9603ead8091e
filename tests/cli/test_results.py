import csv
import io
import json
import re
from base64 import b64decode
from datetime import datetime
from html.parser import HTMLParser
from itertools import permutations
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from pan_lan.cli.parser import parser
from pan_lan.engine.record_json import format_record
from pan_lan.presentation.language import Voice
from pan_lan.protocol.text import lookalike
from pan_lan.store.results import (
    LARGEST_RESULTS,
    ResultAward,
    ResultRow,
    past_evenings,
    read_results,
    save_results,
)
from tests.support.games import SHEET_EXAMPLE
from tests.support.results import STANDINGS, TOURNAMENT

NAMES = [standing.name for standing in STANDINGS]
EXAMPLE = re.search(
    r"```json\n(.*?)```",
    (Path(__file__).parents[2] / "docs" / "results.md").read_text("utf-8"),
    re.S,
)[1]


def results(*words):
    return CliRunner().invoke(parser(["results"]), ["results", *map(str, words)])


def lines(*words):
    return [
        tuple(json.loads(line).values()) for line in results(*words, "--json").stdout.splitlines()
    ]


@pytest.fixture
def saved(tmp_path):
    def save(name, **changes):
        (tmp_path / name).write_bytes(msgspec.json.encode(replace(TOURNAMENT, **changes)))
        return tmp_path / name

    return save


def test_with_no_file_the_last_evening_is_printed(pan_lan):
    assert "No evening has been played" in pan_lan.run("results").stderr
    save_results(replace(TOURNAMENT, evening="b" * 12))
    first = json.loads(pan_lan.run("results", "--json").out[0])
    assert first == {"place": 1, "name": "Thaïs", "points": 24, "wins": 1, "games": 3}
    table = results().stdout
    assert re.search(r"4  小明 +4 +0 +2 +- +4 +0\n", table) and "Champion: Thaïs." in table


def test_an_evening_has_one_file_which_keeps_its_date_and_never_goes_back(home):
    (home / "results").mkdir(parents=True)
    path = home / "results" / f"2026-12-18-{TOURNAMENT.evening}.json"
    path.write_bytes(msgspec.json.encode(TOURNAMENT))
    for games in (6, 5):
        save_results(replace(TOURNAMENT, games=games, date=datetime(2026, 12, 19, 0, 5)))
    assert past_evenings() == [path] and read_results(path) == replace(TOURNAMENT, games=6)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_format_1_as_the_docs_give_it_opens_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "night.json").write_text(EXAMPLE, encoding, newline="\r\n")
    assert lines(tmp_path / "night.json")[::2] == [(1, "Thaïs", 18, 1, 2), (3, "Sam", 6, 0, 2)]


@pytest.mark.parametrize(("language", "delimiter"), [("en", ","), ("fr", ";")])
def test_a_spreadsheet_gets_its_accents_and_no_formula(saved, language, delimiter):
    with Voice(language).speaking():
        printed = results(saved("night.json"), "--csv").stdout_bytes
    assert printed.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(printed.decode("utf-8-sig")), delimiter=delimiter))
    assert [row["name"] for row in rows] == ["Thaïs", "'=1+1", *NAMES[2:]]
    assert [row["points"] for row in rows] == [str(standing.points) for standing in STANDINGS]


def test_the_page_holds_names_as_text_a_chart_of_the_rounds_and_nothing_from_elsewhere(saved):
    tags, texts, reader = [], [], HTMLParser()
    reader.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    reader.handle_data = texts.append
    reader.feed(page := results(saved("night.json", host="</title><script>"), "--html").stdout)
    assert [texts.count(name) for name in NAMES] == [3, 3, 3, 2, 2] and "Round 3" in texts
    assert not {tag for tag, _ in tags} & {"b", "script", "link", "img"} and "url(" not in page
    widths = [float(a["style"][6:-1]) for _, a in tags if "style" in a]
    assert widths[3:6] == pytest.approx([100 * points / 28 for points in (12, 12, 4)], abs=0.01)


def test_a_league_counts_an_evening_once_by_its_latest_copy_and_matches_names_in_any_case(saved):
    early = saved("early.json", games=1, over=False, players=(ResultRow(1, "Thaïs", 99, 9, 9),))
    other = (ResultRow(1, "THAÏS", 12, 1, 1), ResultRow(2, "Zoe", 4, 0, 1))
    later = saved(
        "later.json", evening="b" * 12, date=TOURNAMENT.date.replace(day=19), players=other
    )
    league = lines(later, saved("night.json"), early, saved("copy.json"))
    assert league[:2] == [(1, "THAÏS", 36, 2, 4), (2, "=1+1", 28, 2, 3)]
    assert [(place, name) for place, name, *_ in league[3:5]] == [(4, "Zoe"), (4, "小明")]
    assert lines(early, saved("night.json")) == lines(saved("night.json"))


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("", "damaged"),
        (EXAMPLE[:200], "damaged"),
        (EXAMPLE.replace('"points": 18', '"points": -1'), "damaged"),
        ("[" * 100_000, "damaged"),
        (EXAMPLE.replace('"format": 1', '"format": 2'), "newer pan-lan"),
        (EXAMPLE.replace('"format": 1', '"format": null'), "$.format"),
        ('{"name": "package"}', "no results file"),
        (format_record(SHEET_EXAMPLE), "Use pan-lan replay"),
        (EXAMPLE + " " * LARGEST_RESULTS, "over 1 MB"),
    ],
    ids=range(9),
)
def test_a_file_that_cannot_be_read_is_named_and_no_league_is_printed(
    saved, tmp_path, text, sentence
):
    (tmp_path / "bad.json").write_text(text, "utf-8")
    ended = results(saved("night.json"), tmp_path / "bad.json")
    assert (ended.exit_code, ended.stdout) == (1, "")
    assert "bad.json: " in ended.stderr and sentence in ended.stderr


def rows(*names):
    return tuple(ResultRow(place, name, 12, 1, 1) for place, name in enumerate(names, 1))


@pytest.fixture
def evenings(saved):
    """Saves an evening for each list of names, a day apart."""

    def save(*casts):
        return [
            saved(f"{n}.json", evening=str(n), date=datetime(2026, 12, n), players=rows(*names))
            for n, names in enumerate(casts, 1)
        ]

    return save


def copy(winner, games, over=False, epoch=None, revision=None):
    changes = {"games": games, "over": over, "epoch": epoch, "revision": revision}
    return replace(TOURNAMENT, players=rows(winner), **changes)


@pytest.mark.parametrize(
    ("true", "other"),
    [
        (copy("True", 3, True, 1, 5), copy("Other", 9, False, 2, 20)),
        (copy("True", 3, True), copy("Other", 9)),
        (copy("True", 3, False, 2, 5), copy("Other", 9, False, 1, 20)),
        (copy("True", 3, False, 1, 6), copy("Other", 3, False, 1, 5)),
        (copy("True", 4), copy("Other", 3, False, 2, 20)),
        (copy("True", 4, False, 0, 1), copy("Other", 3)),
    ],
    ids=["finished", "finished in 0.2.0", "epoch", "revision", "more games", "fewer games"],
)
def test_the_same_copy_counts_in_a_league_and_on_the_disk_in_any_order(true, other, tmp_path):
    for number, copies in enumerate(permutations([true, other])):
        paths = [tmp_path / f"{n}.json" for n in range(2)]
        for path, each in zip(paths, copies, strict=True):
            path.write_bytes(msgspec.json.encode(each))
            kept = save_results(replace(each, evening=str(number)))
        assert lines(*paths)[0][1] == read_results(kept).players[0].name == "True"


def test_copies_with_and_without_revisions_give_one_result_in_any_order(tmp_path):
    copies = copy("A", 3, False, 1, 9), copy("B", 5, False, 0, 9), copy("C", 4)
    for name, each in zip("abc", copies, strict=True):
        (tmp_path / name).write_bytes(msgspec.json.encode(each))
    assert {lines(*(tmp_path / n for n in order))[0][1] for order in permutations("abc")} == {"C"}


def test_the_file_of_an_evening_that_was_ended_and_resumed_follows_its_new_games():
    save_results(copy("Ended", 3, True, 0, 5))
    assert read_results(save_results(copy("Resumed", 4, False, 0, 7))).games == 4


def test_two_finished_copies_that_disagree_are_named_and_others_are_not(saved):
    counted = {"epoch": 1, "revision": 9, "awards": (ResultAward("thief", "Thaïs"),)}
    deputy = saved("deputy.json", **counted)
    guest = saved("guest.json", **counted, date=datetime(2026, 12, 18, 21))
    early = saved("early.json", epoch=0, revision=2, over=False, players=rows("Sam"))
    assert results(deputy, guest, early, saved("released.json")).stderr == ""
    ended = results(saved("host.json", epoch=0, revision=12, players=rows("Sam")), deputy)
    assert re.search(r"deputy.json and \S*host.json are finished copies", ended.stderr)
    assert ended.exit_code == 0 and "Thaïs" in ended.stdout and "Sam" not in ended.stdout


def test_two_players_of_one_name_in_an_old_file_both_count_and_are_reported(evenings):
    files = evenings(["Sam", "Ana", "Sam"], ["Sam"])
    assert lines(*files)[0] == (1, "Sam", 36, 3, 3)
    assert "1.json has several players called Sam" in results(*files).stderr


def test_every_first_place_is_marked_and_the_awards_are_shown(saved):
    players = (ResultRow(1, "Ana", 12, 1, 2), ResultRow(1, "Sam", 12, 1, 2), *rows("", "Zoe")[1:])
    awards = ResultAward("thief", "<Zoe>"), ResultAward("of a later release", "Sam")
    night = saved("night.json", players=players, champion=None, awards=awards)
    page = results(night, "--html").stdout
    assert re.findall('<tr class="first">.*?<bdi>(.*?)<', page) == ["Ana", "Sam"]
    assert re.findall("<li>(.*?)</li>", page) == ["Best thief: &lt;Zoe&gt;"]
    assert "Best thief: <Zoe>" in results(night).stdout


def test_a_folder_is_a_league_of_its_results_files(evenings, tmp_path):
    assert "No results file was found" in results(tmp_path).stderr
    files = evenings(["Sam"], ["Ana", "Sam"])
    files[0] = files[0].rename(tmp_path / "FIRST.JSON")
    (tmp_path / "game.json").write_text(format_record(SHEET_EXAMPLE), "utf-8")
    (tmp_path / "._2.json").write_bytes(b"\0\5\26\7")
    assert lines(tmp_path) == lines(*files) == [(1, "Sam", 24, 2, 2), (2, "Ana", 12, 1, 1)]
    assert "game.json: This is no evening's results" in results(tmp_path).stderr
    (tmp_path / "cut.json").write_text(EXAMPLE[:200], "utf-8")
    assert (results(tmp_path).exit_code, lines(tmp_path)) == (1, [])


def test_a_file_that_is_copied_in_is_placed_by_the_date_inside_it(saved, home):
    latest = save_results(replace(TOURNAMENT, date=datetime(2027, 1, 9).astimezone()))
    noel = saved("noel.json", evening="b" * 12).rename(home / "results" / "noel.json")
    stale = saved("stale.json", over=False, date=datetime(2027, 1, 10))
    stale.rename(home / "results" / "stale.json")
    assert past_evenings() == [latest, noel] and "2027-01-09" in results().stdout


def test_a_name_that_a_spreadsheet_would_read_as_a_value_stays_text(saved):
    values = [".5", ",5", "TRUE", "Faux", "(5)", "$5", ".5e3", "May 2", "août 2", "#N/A", "5 pm"]
    names = ["Truely", "May", "Sam 2", "E2", "(Sam)", "🙂"]
    printed = results(saved("night.json", players=rows(*values, *names)), "--csv").stdout_bytes
    read = [row["name"] for row in csv.DictReader(io.StringIO(printed.decode("utf-8-sig")))]
    assert read == [*(f"'{value}" for value in values), *names]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("O'Neil", "O\u2019Neil"),
        ("O'Neil", "o\u00b4neil"),
        ("Jean-Luc", "Jean\u2013Luc"),
        ("Zoé", "Zoe\u0301"),
        ("Sam B", "\uff33am  B."),
        ("Ana \u2764", "Ana \u2764\ufe0f"),
        ("\u0130pek", "ipek"),
        ("\u0639\u0644\u064a", "\u0639\u0644\u06cc"),
    ],
)
def test_what_a_keyboard_does_to_a_name_makes_no_second_person(evenings, one, other):
    assert [games for *_, games in lines(*evenings([one], [other]))] == [2]
    assert lookalike(one) == lookalike(other), "or one evening could hold both"


def test_same_joins_other_spellings_and_the_league_points_out_the_likely_ones(evenings):
    files = evenings(["Sam", "Zoé"], ["Samuel", "Zoe"], ["sammy"])
    assert len(lines(*files)) == 5 and "Zoé and Zoe count as two people" in results(*files).stderr
    pairs = "Sammy=Sam", "Sam = Samuel", "Zoe=Zoé", "Zoé=Zoe"
    same = [word for pair in pairs for word in ("--same", pair)]
    assert lines(*files, *same) == [(1, "Samuel", 36, 3, 3), (2, "Zoé", 24, 2, 2)]
    assert results(*files, *same).stderr == ""
    assert "Nobody in this league is called Smm" in results(*files, "--same", "Smm=Sam").stderr
    assert "changes nothing" in results(files[0], *same).stderr
    assert {results(*files, "--same", bad).exit_code for bad in ("Sam", "Sam= ", "=Sam")} == {2}
    assert "is called Samuell" in results(*files, "--same", "Sam=Samuell").stderr


@pytest.mark.parametrize("form", ["html", "csv", "json"])
def test_a_file_is_written_in_the_form_that_its_name_gives(saved, tmp_path, form):
    night, export = saved("night.json"), tmp_path / f"export.{form.upper()}"
    for _again in range(2):
        assert results(night, "-o", export).exit_code == 0
        assert export.read_bytes() == results(night, f"--{form}").stdout_bytes
    assert lines(tmp_path) == lines(night), "an export beside the results spoils no league"


def test_a_file_that_must_not_or_cannot_be_written_is_named(saved, tmp_path):
    night, other = saved("night.json"), saved("other.json", evening="b" * 12)
    (cut := tmp_path / "cut.json").write_text(EXAMPLE[:200], "utf-8")
    for kept in (night, other, cut):
        before = kept.read_bytes()
        assert "own results file" in str(results(night, "-o", kept).exception)
        assert kept.read_bytes() == before
    assert "no folder" in str(results(night, "-o", tmp_path / "nowhere" / "a.csv").exception)
    (tmp_path / "folder.csv").mkdir()
    assert "Cannot write" in str(results(night, "-o", tmp_path / "folder.csv").exception)
    assert "must end in" in results(night, "-o", tmp_path / "a.xlsx").stderr
    assert "leave out --html" in results(night, "-o", tmp_path / "a.csv", "--html").stderr


def in_teams(*members):
    """Each is a team, its member's points and their games."""
    return tuple(
        ResultRow(n, f"P{n}", points, 0, games, team=team)
        for n, (team, points, games) in enumerate(members, 1)
    )


def test_teams_are_ranked_by_points_a_game_and_one_that_hardly_played_comes_last(saved):
    sales, late = [("Sales", 28, 4), ("Sales", 20, 4), ("Sales", 0, 0)], ("Late", 12, 1)
    players = in_teams(*sales, ("=IT", 14, 2), ("<b>", 24, 4), late, (None, 48, 4))
    night = saved("night.json", players=players)
    assert lines(night, "--teams") == [
        *((1, "=IT", 14, 2), (2, "<b>", 24, 4), (2, "Sales", 48, 8), (4, "Late", 12, 1))
    ]
    assert lines(night)[::6] == [(1, "P1", 28, 0, 4, "Sales"), (7, "P7", 48, 0, 4)]
    sheet = results(night, "--csv").stdout.splitlines()
    assert sheet[0].endswith('"games","team"') and sheet[4].endswith('"\'=IT"')
    assert "<b>" not in results(night, "--html").stdout
    assert "Best team: =IT." in results(night).stdout
    assert "Leave out --teams" in str(results(saved("none.json"), "--teams").exception)


def test_a_league_of_teams_counts_points_for_the_team_of_that_night(saved):
    first = saved("1.json", players=in_teams(("Sales", 12, 1), ("IT", 0, 1)))
    second = saved("2.json", evening="b", players=in_teams(("Tech", 8, 1), ("sales", 4, 1)))
    joined = lines(first, second, "--teams", "--same", "Tech=IT")
    assert joined == [(1, "sales", 16, 2), (2, "IT", 8, 2)]


def test_the_page_has_what_the_podium_had_and_carries_its_spreadsheet(saved):
    first, second, third, *others = TOURNAMENT.players
    players = first, second, replace(third, missed_the_final=True), replace(others[0], tie="wins")
    page = results(night := saved("night.json", players=players), "--html").stdout
    assert re.findall(r'class="step(\d)"><bdi>(.*?)<', page)[:2] == [("1", "Thaïs"), ("2", "=1+1")]
    assert "The final gave the top places." in page and "&lt;b&gt; was away" in page
    assert "&lt;b&gt; has won more games" in page
    carried = b64decode(re.search('base64,(.*?)"', page)[1])
    assert carried == results(night, "--csv").stdout_bytes
