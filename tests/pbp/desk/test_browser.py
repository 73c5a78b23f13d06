"""The desk in headless Chromium, with the real daemon behind it."""

import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urljoin

import pytest
from selenium.common import ElementClickInterceptedException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from tests.pbp.desk.chromium import start_chromium
from tests.players import EIGHT, fact

pytestmark = pytest.mark.browser

MEASURE = """
document.documentElement.style.fontSize = arguments[0];
const split = [...document.querySelectorAll("nav a")].filter((tab) => {
  const word = new Range();
  word.selectNode(tab.firstChild);
  return word.getClientRects().length > 1;
});
return [document.documentElement.scrollWidth, split.map((tab) => tab.innerText)];
"""


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    with start_chromium(tmp_path_factory.mktemp("profile")) as driver:
        yield driver


@pytest.fixture
def phone(chromium):
    screen = {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": True}
    chromium.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    chromium.execute_cdp_cmd("Network.clearBrowserCookies", {})
    chromium.get_log("browser")
    return chromium


@pytest.fixture
def other_site(tmp_path):
    """Another port of the same host, to which browsers send even a SameSite cookie."""
    (folder := tmp_path / "site").mkdir()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def shown(phone):
    return phone.execute_script("return document.body?.innerText ?? ''")


def wait_for(phone, words):
    loaded = "return document.readyState == 'complete'"
    WebDriverWait(phone, 30, 0.05).until(lambda _: words in shown(phone) and phone.execute_script(loaded))


def tap(phone, label, then):
    target = phone.find_element(
        By.XPATH, f"//*[self::a or self::button or self::summary][contains(., '{label}')]"
    )
    # A button that has only just come takes no tap.
    WebDriverWait(phone, 30, 0.05, [ElementClickInterceptedException]).until(lambda _: target.click() or True)
    wait_for(phone, then)


def tab_to(phone, label):
    for _ in range(30):
        ActionChains(phone).send_keys(Keys.TAB).perform()
        if phone.switch_to.active_element.text == label:
            return
    pytest.fail(f"Tab never reaches {label}")


def test_a_review_is_settled_and_the_phase_resolves(phone, day, link):
    for name in EIGHT:
        day.board.post_as(name, "vote Mira")
    day.board.post_as("Elsa", "[b]Vote: Mi[/b]")
    day.run_to_close()
    phone.get(link)
    assert "Held by an unclear order" in shown(phone)
    tap(phone, "Start", then="More than one name fits")
    tap(phone, "vote Mira", then="The queue is clear")
    day.pass_time(minutes=1)
    tap(phone, "Back to your games", then="Night 1")
    tap(phone, "Trekongedommer", then="After Day 1")
    assert "Mira (9)" in shown(phone)
    assert fact(day, "Mira.alive") == "no"
    assert phone.get_log("browser") == []


def test_a_rewrite_needs_only_the_keyboard(phone, doubt, link):
    phone.get(link)
    phone.get(urljoin(link, "/reviews"))
    tab_to(phone, "Rewrite")
    keys = ActionChains(phone).send_keys(Keys.ENTER, Keys.TAB)
    keys.key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL)
    keys.send_keys("vote hans", Keys.TAB, Keys.ENTER).perform()
    WebDriverWait(phone, 30, 0.05).until(lambda _: "That reads as" in shown(phone))
    WebDriverWait(phone, 30, 0.05).until(lambda _: phone.switch_to.active_element.tag_name == "button")
    ActionChains(phone).send_keys(Keys.ENTER).perform()
    wait_for(phone, "order in Day 1: vote Hans")
    assert fact(doubt, "Hugo.vote") == "Hans"


def test_a_double_tap_extends_a_deadline_once(phone, day, link):
    phone.get(link)
    phone.get(urljoin(link, "/games/1/do/extend"))
    with day.referee.store.transaction():  # keeps the first tap waiting, as a slow line would
        taps = "const tap = () => document.querySelector('main button').click(); setTimeout(tap, 200);"
        phone.execute_script(f"{taps} setTimeout(tap, 500)")
        time.sleep(1.5)
    wait_for(phone, "Day 1 now ends")
    assert sum(act.power == "extend" for act in day.referee.store.acts.all()) == 1


def test_a_tap_on_an_effect_adds_it_to_the_ruling(phone, day, link):
    phone.get(link)
    phone.get(urljoin(link, "/games/1/do/rule"))
    phone.find_element(By.NAME, "text").send_keys("So it ends.")
    tap(phone, "Effects, which go in brackets", then="[end the game]")
    tap(phone, "[end the game]", then="See how it reads")
    tap(phone, "See how it reads", then="That reads as\nSo it ends. [end the game]")


def test_a_signed_out_visitor_is_turned_away(phone, doubt, link):
    phone.get(urljoin(link, "/reviews"))
    assert "You are signed out" in shown(phone)
    assert "Hugo" not in phone.page_source


def test_a_form_forged_by_another_site_changes_nothing(phone, doubt, link, other_site):
    folder, address = other_site
    form = f'<form method=post action="{urljoin(link, "/reviews/1")}"><button name=pick value=1>Win</button>'
    (folder / "index.html").write_text(form)
    phone.get(link)
    phone.get(address)
    tap(phone, "Win", then="That form did not come from this desk")
    assert fact(doubt, "Hugo.vote") == "none"


def test_a_script_in_an_order_is_shown_as_text_and_never_run(phone, day, link):
    script = "<script>document.title='run'</script><img src=x onerror=\"document.title='run'\">"
    day.mail("Hugo", f"vote Mi\n{script}")
    day.pass_time(minutes=1)
    phone.get(link)
    for path in "/reviews", f"/games/1/seats/{day.game().seat('Hugo').id}/mail":
        phone.get(urljoin(link, path))
        tap(phone, "Unclear order" if path == "/reviews" else "Hugo mailed", then=script)
        assert phone.title != "run"
        assert phone.find_elements(By.CSS_SELECTOR, "main script, main img") == []


def test_roles_are_off_the_screen_until_asked_for(phone, day, link):
    phone.get(link)
    tap(phone, "Trekongedommer", then="Roles and secrets")
    assert "Himmel" not in phone.page_source
    tap(phone, "Roles and secrets", then="Himmel")
    phone.refresh()
    assert "Himmel" not in phone.page_source


def test_no_page_is_wider_than_a_phone_nor_splits_a_tab_even_in_text_twice_as_large(phone, day, link):
    day.mail("Hugo", f"vote Mi\n{'w' * 300}")
    day.pass_time(minutes=1)
    phone.get(link)
    for path in (
        "",
        "reviews",
        "games/1",
        "games/1/seats",
        "games/1/seats/3/mail",
        "games/1/preview",
        "new/crown",
    ):
        phone.get(urljoin(link, f"/{path}?show=all"))
        phone.execute_script("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        for size in "100%", "200%":
            assert phone.execute_script(MEASURE, size) == [360, []], (path, size)
