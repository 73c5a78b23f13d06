from hypothesis import given, settings
from hypothesis import strategies as st

from parsers.names import Name, find_names, match_name
from parsers.names.rules import FROM_AN_INITIAL
from parsers.names.spelling import spell

seeded = settings(derandomize=True, max_examples=300, deadline=None)
awkward = st.text(max_size=12) | st.text("abAB 12_.-@$'é\u0301🦊", max_size=12)
rosters = st.lists(
    st.builds(Name, awkward, st.lists(awkward, max_size=2).map(tuple)),
    max_size=5,
    unique_by=lambda name: name.value,
)


@seeded
@given(awkward, rosters)
def test_any_text_against_any_names_gives_a_consistent_match(typed, names):
    found = match_name(typed, names)
    assert sorted(found.ranked) == sorted(name.value for name in names)
    assert found.fits == found.ranked[: len(found.fits)]
    assert found.sure is None or found.fits == (found.sure,)
    assert 0 <= found.length <= len(typed)


@seeded
@given(rosters.filter(bool), st.data())
def test_a_name_typed_just_as_it_is_listed_is_sure(names, data):
    value = data.draw(st.sampled_from(names)).value
    if value.strip() == value and value.isprintable() and value:
        assert match_name(value, names).sure == value


def test_a_name_of_symbols_alone_gives_way_to_a_longer_one():
    assert match_name(":0", [Name(":"), Name(":0")]).sure == ":0"


@seeded
@given(awkward, rosters)
def test_the_order_of_the_list_changes_nothing(typed, names):
    forwards, backwards = match_name(typed, names), match_name(typed, names[::-1])
    assert (forwards.sure, set(forwards.fits)) == (backwards.sure, set(backwards.fits))


@seeded
@given(st.lists(awkward).map(" ".join), rosters)
def test_names_found_in_prose_do_not_overlap(text, names):
    edges = [edge for span, _ in find_names(text, names) for edge in span]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)


@seeded
@given(awkward, awkward)
def test_the_rules_that_are_passed_over_would_have_scored_nothing(one, other):
    for typed, name in [(spell(one), spell(other)), (spell(one), spell(other + one))]:
        if typed.letters and name.key and {typed.key[0], typed.letters[0]}.isdisjoint(name.initials):
            assert not any(rule(typed, name) for rule in FROM_AN_INITIAL)
