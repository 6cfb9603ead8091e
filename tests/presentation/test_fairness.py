from typing import get_args

import pytest
from msgspec.structs import replace

from pan_lan.client.verdict import (
    Doubt,
    Dropped,
    LeftOut,
    Missed,
    Restarted,
    Unseen,
    Watched,
    Withheld,
)
from pan_lan.presentation.language import LANGUAGES, Voice
from pan_lan.presentation.words.fairness import verdict
from tests.support import moments

DOUBTS = [Dropped(78), LeftOut(), Withheld((1,)), Unseen(1), Missed(), Restarted(), Watched()]


@pytest.mark.parametrize("language", LANGUAGES)
def test_only_a_fair_shuffle_gets_a_tick_and_each_doubt_has_its_own_reason(language):
    scene = moments.result().scene

    def said(word, *doubts):
        with Voice(language).speaking():
            checked = scene.checked._replace(verdict=word, doubts=doubts)
            return verdict(replace(scene, checked=checked))

    *unchecked, to_a_watcher = [said("unchecked", doubt) for doubt in DOUBTS]
    assert to_a_watcher.text == ""
    assert [type(doubt) for doubt in DOUBTS] == list(get_args(Doubt))
    assert (said("fair").text[0], said("rigged").text[0]) == ("✓", "✗")
    assert {line.text[0] for line in unchecked} == {"?"} and len(set(unchecked)) == len(unchecked)
    assert [line.tone for line in unchecked] == ["warning"] * 3 + ["muted"] * 3
    assert "78" in unchecked[0].text and scene.game.names[1] in unchecked[2].text
