import json
import os

import pytest
from msgspec.structs import asdict, replace

from pan_lan.store import identity
from pan_lan.store.identity import claim_identity, free_identities
from pan_lan.store.preferences import Preferences
from pan_lan.store.profile import Profile, chosen_language, player_name


def claim(name=None, kind="player"):
    with claim_identity(Profile.open(), name, kind) as claimed:
        return claimed


def test_the_name_and_the_latest_addresses_are_remembered():
    profile = Profile.open()
    player_name(profile, " Thai\u0308s ")
    for address in "abcdefb":
        profile.remember(address)
    again = Profile.open()
    assert (player_name(again), again.preferences.recent) == ("Thaïs", list("bfedc"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_format_1_preferences_open_however_they_were_saved(home, encoding):
    home.mkdir()
    text = '{"format": 1,\r\n"name": "Thaïs", "language": "fr", "bell": true, "later": 1}'
    (home / "preferences.json").write_bytes(text.encode(encoding))
    profile = Profile.open()
    assert (profile.preferences.name, profile.preferences.bell) == ("Thaïs", True)
    assert profile.notices == []


@pytest.mark.parametrize("text", ["", "[", "[]", '{"format": 2}', "[" * 99_999])
def test_damaged_preferences_are_set_aside_and_the_key_stays(home, text):
    key = claim("Ana").secret
    (home / "preferences.json").write_text(text)
    profile = Profile.open()
    assert "set aside" in str(*profile.notices)
    assert (home / "preferences.json.damaged-1").read_text() == text
    assert claim("Ana").secret == key


@pytest.mark.parametrize(
    ("edit", "meant"),
    [
        ('"language": "FR"', {"language": "fr"}),
        ('"Language": " fr_CA.UTF-8"', {"language": "fr"}),
        ('"language": "Français", "theme": "Light"', {"language": "fr", "theme": "light"}),
        ('"bell": "yes", "reduced motion": 1', {"bell": True, "reduced_motion": True}),
        ('// mine\n"recent": ["mqtt://a#,]",],\n', {"recent": ["mqtt://a#,]"]}),
        ('"format": "1", "theme": null, "recent": "sofa"', {"recent": ["sofa"]}),
    ],
)
def test_preferences_edited_by_hand_are_understood(home, edit, meant):
    home.mkdir()
    (home / "preferences.json").write_text(f'{{"name": "Ana", {edit}}}', "utf-8")
    profile = Profile.open()
    assert (profile.preferences, profile.notices) == (Preferences(name="Ana", **meant), [])
    assert chosen_language() == meant.get("language", "")


@pytest.mark.parametrize("name", sorted(asdict(Preferences()).keys() - {"format"}))
def test_a_bad_value_costs_that_one_value(home, name):
    chosen = Preferences("Ana", "fr", "light", True, True, True, True, ["sofa"])
    home.mkdir()
    (home / "preferences.json").write_text(json.dumps(asdict(chosen) | {name: {"?": 0}}))
    profile = Profile.open()
    assert profile.preferences == replace(chosen, **{name: getattr(Preferences(), name)})
    assert f'"{name}"' in str(*profile.notices)


def test_a_key_that_can_still_be_read_in_a_damaged_file_is_kept(home):
    key = claim("Ana").secret
    path = home / "keys" / "player-1.json"
    path.write_text(path.read_text()[:-20])
    assert claim("Ana").secret == key
    assert (home / "keys" / "player-1.json.damaged-1").exists()


def test_a_format_1_key_opens(home):
    (home / "keys").mkdir(parents=True)
    text = f'{{"format": 1, "key": "{"ab" * 32}", "name": "Ana", "terminal": ""}}'
    (home / "keys" / "player-1.json").write_text(text)
    assert (claim().secret, claim().name) == (b"\xab" * 32, "Ana")


def test_two_terminals_get_their_own_keys_back_in_either_order(monkeypatch):
    def at(terminal):
        monkeypatch.setattr(identity, "terminal_name", lambda: terminal)
        return claim_identity(Profile.open(), None)

    with at("left") as left, at("right") as right:
        assert left.secret != right.secret
    with at("left") as left_again, at("right") as right_again:
        assert (left_again, right_again) == (left, right)
    with at("right") as right_again, at("left") as left_again:
        assert (left_again, right_again) == (left, right)


def test_another_name_a_watcher_and_a_bot_never_take_a_players_key():
    others = [claim("Ana"), claim("Sam"), claim("Ana", "watcher"), claim("Ana", "bot")]
    assert len({each.secret for each in others}) == 4
    assert claim("ana ").secret == others[0].secret


def test_a_player_and_a_watcher_share_their_laptop_and_a_bot_has_none():
    assert (
        claim("Ana").laptop == claim("Ana", "watcher").laptop != claim("Ana", "bot").laptop == b""
    )


def test_a_new_name_finds_the_same_key_next_time():
    with claim_identity(Profile.open(), "Sma") as sma:
        sma.keep_name("Sam")
    assert player_name(Profile.open()) == claim().name == "Sam"
    assert claim("Sam").secret == sma.secret != claim("Sma").secret


def test_a_free_key_can_be_taken_under_another_name_and_a_held_one_cannot():
    sma, profile = claim("Sma"), Profile.open()
    claim("TV", "watcher")
    with claim_identity(profile, "Ana") as ana:
        assert [(free.secret, free.name) for free in free_identities(profile)] == [
            (sma.secret, "Sma")
        ]
        with claim_identity(profile, "Zoe", secret=ana.secret) as zoe:
            assert zoe.secret != ana.secret
    with claim_identity(profile, "Sam", secret=sma.secret) as sam:
        assert (sam.secret, sam.name) == (sma.secret, "Sam")
    assert claim("Sam").secret == sma.secret


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_a_key_is_its_owners_alone(home):
    claim("a/b#+")
    modes = {path.name: path.stat().st_mode & 0o777 for path in home.glob("keys/*.json")}
    assert modes == {"player-1.json": 0o600, "laptop.json": 0o600}


def test_a_data_folder_that_cannot_be_written_costs_only_a_notice(home):
    home.write_text("a file is in the way")
    profile = Profile.open()
    with claim_identity(profile, "Ana") as claimed:
        assert claimed.name == "Ana"
    assert "You can play" in str(profile.notices[0])


def test_someone_who_borrows_the_laptop_leaves_its_owners_name_alone():
    claim("Ana")
    with claim_identity(Profile.open(), "Bbo") as borrower:
        borrower.keep_name("Bob")
    assert player_name(Profile.open(), "Sam") == "Sam" and player_name(Profile.open()) == "Ana"
