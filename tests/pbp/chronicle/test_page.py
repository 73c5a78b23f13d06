"""The chronicle as a reader sees it."""

import re

import pytest
from bs4 import BeautifulSoup

from engines.events import GM
from pbp.chronicle.page import MOST_PICTURES, phases_drawn
from pbp.referee.gm.powers.phases import end_game
from pbp.texts.plain import plain
from tests.pbp.chronicle.games import Game
from tests.pbp.desk.chromium import start_chromium
from tests.players import PLAYERS


def read(files):
    return BeautifulSoup(files.page, "lxml")


def words(text):
    return "".join(text.split())


def test_it_tells_the_phases_in_order_with_the_rolled_back_ones_marked(eventful):
    phases = read(eventful[1]).select(".phase")
    assert [(phase.h2.text, bool(phase.select(".notice"))) for phase in phases] == [
        ("The beginning", False),
        ("Day 1", True),
        ("Night 1", True),
        ("Day 1", False),
        ("Night 1", False),
        ("Day 2", False),
    ]


def test_it_holds_each_public_report_as_it_was_sent_less_instructions_and_what_it_has_told(eventful):
    game, files = eventful
    shown = [words(phase.select_one(".report").text) for phase in read(files).select(".phase:not(.undone)")]
    left_out = r"(?m)</?a\b[^>]*>|^(Vote in the thread|Night falls).*|<b>Orders of Night(?s:.*)"
    for phase, told in zip(game.game.past_phases(), shown, strict=True):
        assert told.endswith(words(plain(re.sub(left_out, "", phase.report))))


def test_the_gms_routine_is_folded_away_from_the_story(eventful):
    page = read(eventful[1])
    assert [act.text[:10] for act in page.select(".powers .words")] == ["Zelda has ", "Announced:"]
    assert "Settled a review." in page.select_one("#phase-1 .folds").text


def test_it_names_every_role_order_power_and_the_seed(eventful):
    game, files = eventful
    page = read(files)
    cast = {item.b.text: item.text for item in page.select(".cast > li")}
    for one in game.game.view(GM)["roster"]:
        assert ("Dod" if one["is_dod"] else one["title"]) in cast[one["name"]]
    for told in (
        "Helga vote Mira Mon 7 Jan 2030, 12:03 UTC, after review",
        "Hans has all orders struck out",
        "Zelda has taken over Elsa's seat.",
        "Changed a player's mail address.",
        "Ended by the GM",
        game.game.record.seed.hex(),
        files.record.game.seed_hash,
        files.record.seal,
    ):
        assert words(told) in words(page.text)


def test_it_shows_the_map_and_every_ruling_and_roll(ruled):
    page = read(ruled)
    # Nothing moved in the last phase, which the GM ended, so its map would be the same again.
    assert [bool(phase.img) for phase in page.select(".phase")] == [True, True, True, True, False]
    assert "3 phases" in page.header.text
    for phase, shown in zip(ruled.fields["phases"], page.select(".phase"), strict=True):
        assert [row.select("span")[-1].text for row in shown.select(".roll")] == [
            f"d{roll['sides']}: {roll['result']}" for roll in phase["rolls"]
        ]
        for one in phase["inputs"]:
            if one["move"]["type"] == "answer":
                assert words(one["move"]["ruling"]["narration"]) in words(shown.text)


def test_rulings_rolls_and_rulers_are_named_in_words(ruled):
    page = read(ruled)
    assert "Queen Maeve" in page.select_one(".cast summary").text
    assert "Where was the old capital?" in page.select_one("#phase-0 .rows").text
    assert any(re.fullmatch(r"\w+'s [\w ]+ (sings|explores)", row.span.text) for row in page.select(".roll"))
    assert "Your ledger" not in page.text


def test_a_long_game_has_few_pictures_from_its_first_phase_to_its_last(ruled):
    drawn = phases_drawn(ruled.record.phases[:1] * 400)
    assert (len(drawn), min(drawn), max(drawn)) == (MOST_PICTURES, 0, 399)


def test_what_the_gm_typed_stays_text(eventful):
    page = read(eventful[1])
    assert not page.select("script")
    assert "My mistake. <script>alert('hi')</script>" in page.text
    assert "A comet passes. <script>alert('hi')</script>" in page.select(".report")[-2].text


def test_a_players_name_stays_text(tmp_path):
    name = '<img src=x onerror="go()">'
    game = Game("trekongedommer", [name, *PLAYERS[1:]])
    game.post(name, "[b]vote Mira[/b]")
    game.use(end_game)
    page = read(game.export(tmp_path))
    assert not page.select("img")
    assert page.select_one(".cast b").text == page.select_one("#phase-1 .rows b").text == name


@pytest.mark.browser
def test_it_fits_a_phone_in_light_and_dark_and_loads_nothing(ruled, tmp_path):
    with start_chromium(tmp_path) as browser:
        phone = {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": True}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
        backgrounds = set()
        for scheme in "light", "dark":
            features = [{"name": "prefers-color-scheme", "value": scheme}]
            browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
            browser.get(ruled.path.with_suffix(".html").as_uri())
            browser.execute_script(
                "for (const fold of document.querySelectorAll('details')) fold.open = true"
            )
            assert browser.execute_script("return document.documentElement.scrollWidth") <= 360
            backgrounds.add(browser.execute_script("return getComputedStyle(document.body).backgroundColor"))
        assert len(backgrounds) == 2
        assert browser.execute_script("return [...document.images].every(image => image.naturalWidth)")
        assert browser.execute_script("return performance.getEntriesByType('resource')") == []
        assert browser.get_log("browser") == []
