"""One game in Firefox, and one in WebKit, which is Safari's engine."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.support.processes import PATIENCE, free_port
from tests.web.phone import LAN_NAME, NSS_WRAPPER, SUGGESTED, knowing_the_lan_name, on_the_lan

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
GECKO_DRIVER, WEBKIT_DRIVER, XVFB = map(shutil.which, ("geckodriver", "WebKitWebDriver", "Xvfb"))
MINI_BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)

pytestmark = [pytest.mark.thorough, pytest.mark.timeout(300)]

QUIET = {
    "app.update.enabled": False,
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.dns.localDomains": LAN_NAME,
    "toolkit.telemetry.enabled": False,
}


def firefox(_folder):
    from selenium import webdriver

    if not (FIREFOX and GECKO_DRIVER):
        pytest.skip("Firefox or geckodriver is not on the PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = os.path.realpath(FIREFOX)
    options.add_argument("-headless")
    for name, value in QUIET.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(GECKO_DRIVER))


@contextmanager
def webkit(folder):
    from selenium import webdriver

    if not (WEBKIT_DRIVER and MINI_BROWSER and XVFB and NSS_WRAPPER):
        pytest.skip("it needs Debian's webkit2gtk-driver, xvfb and libnss-wrapper")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(MINI_BROWSER)
    options.add_argument("--automation")
    with virtual_display() as display:
        env = knowing_the_lan_name(folder) | {
            "DISPLAY": display,
            "HOME": str(folder),
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        service = webdriver.WebKitGTKService(WEBKIT_DRIVER, port=free_port(), env=env)
        with webdriver.WebKitGTK(options, service) as browser:
            yield browser


@contextmanager
def virtual_display():
    command = [XVFB, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_whole_game_is_played(start, pan_lan, monkeypatch, tmp_path):
    from selenium.common import WebDriverException
    from selenium.webdriver.support.wait import WebDriverWait

    def is_over_after_a_click(browser):
        for choice in browser.find_elements(
            "css selector", f"#table:has(.GameDisplay) {SUGGESTED}"
        ):
            choice.click()
        return browser.find_elements("css selector", ".has-results .podium")

    monkeypatch.setenv("SE_OFFLINE", "true")
    with start(tmp_path) as browser:
        host = pan_lan.host("--web", "--seats", 3, "--bots", 2, "--games", 1, "--turn-seconds", 0)
        browser.get(on_the_lan(host.ready["web"]))
        assert not browser.execute_script("return isSecureContext")
        browser.find_element("name", "name").send_keys("Zoe")
        # A command fails if the page is replaced under it, or if its choice has gone meanwhile.
        with suppress(WebDriverException):
            browser.find_element("css selector", "form button").click()
        WebDriverWait(browser, 2 * PATIENCE, 0.1, [WebDriverException]).until(is_over_after_a_click)
        assert "✓" in browser.find_element("id", "stage").text
    record = json.loads(Path(host.event("game_over")["record"]).read_text("utf-8"))
    assert "Zoe" in record["players"]
    assert not [move for move in record["moves"] if move.get("auto")]
