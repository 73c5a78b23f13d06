"""The desk of an installation that has no mailbox."""

import pytest

from pbp.desk.app import create_app
from pbp.desk.context import Desk
from pbp.desk.link import sign_in_link
from pbp.rehearsal.world import World
from tests.pbp.desk.visitor import signed_in, unfit

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"]


@pytest.fixture
def world(tmp_path):
    with World(tmp_path, mail=False) as world:
        for name in *NAMES, "Jo":
            world.board.add_user(name)
        yield world


def test_a_game_is_created_from_names_and_looked_after_with_no_word_of_mail(world):
    app = create_app(Desk(world.config, world.referee, list))
    gm = signed_in(sign_in_link(world.config.desk, world.referee.store), app)
    typed = {"name": "Demo", "thread": world.board.thread_url, "roster": "\n".join(NAMES)}
    gm.get("/new/mafia").press("Check", **typed).press("Create it")
    (team,) = world.game().engine.team_orders(world.game().state)
    leaver, *_, deaf = (name for name in NAMES[1:] if name not in team.members)
    world.board.pms_off = {deaf}
    world.pm("Ada", "gm: hello?")
    world.daemon.catch_up()
    assert f"Private messages don’t reach {deaf}" in gm.get("/").text

    gm.seat("Ada").follow("Write to Ada").press("Send it", text="Hello, Ada")
    gm.seat(leaver).follow("Replace").press("Hand over", newcomer="Jo", account="Jo")
    url = world.board.add_thread(private=True)
    gm.get("/").follow("Demo").follow("A team’s thread").press("Save it", url=url)
    world.daemon.catch_up()
    assert any("Hello, Ada" in pm.text for pm in world.pms("Ada"))
    assert "take over" in world.pms("Jo")[0].subject
    assert sum(url in pm.text for pm in world.board.messages) == 2

    pages = [page for page in gm.crawl() if "/new" not in page.url]
    assert (unfit(pages), [page.url for page in pages if " mail" in page.text.lower()]) == ([], [])
