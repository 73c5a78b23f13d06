"""The turn's page in headless Chromium, with the real daemon behind it."""

from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from pbp.desk import serving
from pbp.referee.gm.new_game import Plan
from pbp.rehearsal.letters import text_of
from pbp.rehearsal.world import NAME, World
from tests.pbp.desk.chromium import start_chromium
from tests.pbp.turn.conftest import png

pytestmark = pytest.mark.browser

REALMS = [f"Realm {letter}" for letter in "ABCDEFGHIJKL"]
ORDERS = "Economy: raise the harbour tariff, and spend it on granaries in every town that held out.\n\n" * 12


class Desk:
    def __init__(self, world, browser, stack):
        self.world, self.browser, self._stack = world, browser, stack
        self.link = stack.enter_context(serving(world.config, world.referee))

    def open(self):
        self.browser.get(f"{self.link}&turn=1")

    def stop(self):
        self._stack.close()

    def restart(self):
        port, path = urlsplit(self.link).port, self.world.config_path
        path.write_text(path.read_text().replace("port = 0", f"port = {port}"))
        self.world.restart()
        self._stack.enter_context(serving(self.world.config, self.world.referee))

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def box(self, place):
        return self.find(f"#box-{place} textarea")

    def wait_for(self, selector, words):
        script = (
            "const found = document.querySelector(arguments[0]); return found?.value || found?.textContent"
        )
        WebDriverWait(self.browser, 30, 0.1).until(
            lambda b: words in (b.execute_script(script, selector) or "")
        )

    def write(self, place, words, status="Saved"):
        self.box(place).send_keys(words)
        self.wait_for(f"#box-{place} .saving", status)


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    with start_chromium(tmp_path_factory.mktemp("profile")) as driver:
        screen = {"width": 375, "height": 740, "deviceScaleFactor": 1, "mobile": True}
        driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        yield driver


@pytest.fixture
def desk(tmp_path, chromium):
    with World(tmp_path) as world, ExitStack() as stack:
        world.create(Plan(NAME, "freeform"), REALMS, in_thread=False)
        for name in REALMS:
            world.mail(name, ORDERS + "x" * 200)
        world.run_to_close()
        desk = Desk(world, chromium, stack)
        desk.open()
        yield desk


def test_on_a_phone_drafts_outlast_a_reload_and_a_restart_and_then_are_sent(desk, tmp_path):
    assert desk.browser.execute_script("return document.documentElement.scrollWidth") == 375
    desk.box(1).send_keys("Typed just before a reload.")
    desk.browser.refresh()
    desk.wait_for("#box-1 textarea", "Typed just before a reload.")
    desk.write(3, "Saved in time.")
    desk.stop()
    desk.write(2, "Typed while the desk was down.", "Not saved yet")
    desk.browser.get("about:blank")
    desk.restart()
    desk.open()
    desk.wait_for("#box-2 .saving", "Saved")
    (tmp_path / "map.png").write_bytes(png())
    desk.find("#box-13 input[type=file]").send_keys(str(tmp_path / "map.png"))
    desk.wait_for("#box-13 .attachment", "map.png")
    desk.box(13).send_keys("War comes.")
    desk.find("[name=preview]").click()
    desk.wait_for(".outgoing h2", "To Realm A")
    desk.find("form.ready button").click()
    desk.wait_for(".note.good", "on its way")

    desk.world.pass_time(minutes=1)
    mails = [text_of(desk.world.last_mail(name)) for name in REALMS]
    for place, words in enumerate(["before a reload", "desk was down", "Saved in time"]):
        assert [n for n, mail in enumerate(mails) if words in mail] == [place]
    assert all("War comes." in mail and "map.png" in mail for mail in mails)


def test_two_tabs_catch_up_with_each_other_and_a_clash_loses_nothing(desk):
    browser, first = desk.browser, desk.browser.current_window_handle
    browser.switch_to.new_window("tab")
    desk.open()
    desk.write(1, "From the second tab.")
    second = browser.current_window_handle
    browser.switch_to.window(first)
    desk.write(2, "From the first.")
    desk.wait_for("#box-1 textarea", "From the second tab.")

    # As on another device, which has been asleep since it showed an empty box.
    browser.execute_script("arguments[0].value = arguments[1]", desk.find("#box-2 [type=hidden]"), "older")
    browser.execute_script("arguments[0].value = ''", desk.box(2))
    desk.write(2, "Other words.", "Both versions")
    browser.close()
    browser.switch_to.window(second)
    browser.refresh()
    both = desk.box(2).get_property("value")
    assert both.startswith("From the first.") and both.endswith("Other words.")
