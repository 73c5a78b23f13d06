import pytest

from pbp.config.overrides import check_overrides
from pbp.problem import Problem
from pbp.referee.gm.new_game import Plan
from pbp.rehearsal.world import NAME, World
from tests.players import PLAYERS, bot_posts

GALLOWS = "{% macro lynched(name, rank) %}The crowd drags <b>{{ name }}</b> to the gallows.{% endmacro %}"


def save(root, text, name="trekongedommer/mine.j2", encoding="utf-8"):
    (root / name).parent.mkdir(parents=True)
    (root / name).write_text(text, encoding=encoding)


def test_the_gms_own_macro_takes_the_place_of_ours_alone(tmp_path):
    save(tmp_path / "mine", GALLOWS, encoding="utf-8-sig")
    assert check_overrides(tmp_path / "mine") == 1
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
        (GALLOWS.replace("lynched", "linched"), {}, "lynched"),
        (GALLOWS.replace(", rank", ""), {}, r"must start lynched\(name, rank\)"),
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
