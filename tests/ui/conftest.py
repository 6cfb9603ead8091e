import pytest

from pan_lan.ui.language import speak


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    speak("en")
