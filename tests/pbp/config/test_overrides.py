import pytest

from pbp.config.overrides import Overrides, check_overrides
from pbp.problem import Problem
from pbp.referee.gm.new_game import Plan
from pbp.rehearsal.scenarios.stage import Stage
from pbp.rehearsal.world import NAME, World
from pbp.texts import Texts
from tests.players import PLAYERS, bot_posts

GALLOWS = "{% macro lynched(name, rank) %}The crowd drags <b>{{ name }}</b> to the gallows.{% endmacro %}"


def save(root, text, name="trekongedommer/mine.j2", encoding="utf-8"):
    (root / name).parent.mkdir(parents=True)
    (root / name).write_text(text, encoding=encoding)


def test_the_gms_own_macro_takes_the_place_of_ours_alone(tmp_path):
    save(tmp_path / "mine", GALLOWS, encoding="utf-8-sig")
    assert check_overrides(tmp_path / "mine") == Overrides(replaced=1)
    with World(tmp_path, {"pbp": {"templates": "mine"}}) as world:
        world.create(Plan(NAME, "trekongedommer"), PLAYERS)
        for name in PLAYERS[:9]:
            world.board.post_as(name, "vote Mira")
        world.run_to_close()
        (report,) = (post for post in bot_posts(world) if "Night 1 has begun" in post)
        assert "The crowd drags [b]Mira[/b] to the gallows." in report


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (GALLOWS.replace("{{ name }}", "{{ victim }}"), {}, '"victim" is not given'),
        (GALLOWS.replace("{% endmacro %}", ""), {}, "line 1"),
        (GALLOWS, {"name": "trek/mine.j2"}, "is never read"),
        (GALLOWS, {"name": "trekongedommer/mine.j2.txt"}, "is never read"),
        (GALLOWS, {"encoding": "utf-16"}, "UTF-8"),
    ],
)
def test_a_mistake_is_named_before_a_deadline_meets_it(text, options, cause, tmp_path):
    save(tmp_path, text, **options)
    with pytest.raises(Problem, match=cause):
        check_overrides(tmp_path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GALLOWS.replace("lynched", "linched"), "Did you mean lynched? Yours is never used."),
        (GALLOWS.replace(", rank", ""), "must start lynched(name, rank)"),
    ],
)
def test_an_outdated_macro_is_a_warning(text, cause, tmp_path):
    save(tmp_path, text)
    (warning,) = check_overrides(tmp_path).warnings
    assert cause in warning


@pytest.mark.parametrize(
    "text",
    [GALLOWS.replace(", rank", ""), GALLOWS.replace("rank)", "rank, gone)").replace("name }", "gone }")],
)
def test_the_game_goes_on_with_our_macro_where_the_gms_is_outdated(text, tmp_path, caplog):
    save(tmp_path, text)
    stage = Stage(Texts(tmp_path))
    stage.start("trekongedommer", PLAYERS, {}, None)
    for name in PLAYERS[:9]:
        stage.post(name, "vote Mira")
    report = [told.text for told in stage.told if told.reader == "public"][-1]
    assert "Night 1 has begun" in report
    assert "Mira" in report
    assert "gallows" not in report
    assert caplog.messages == ["Your macro lynched failed, so pbp's own is used. See: pbp check"]
