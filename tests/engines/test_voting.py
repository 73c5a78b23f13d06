from engines.voting import NO_LYNCH, Ballot, candidates, to_lynch, vote_verbs
from parsers.names import Name, match_name
from parsers.orders.order import Order

FIVE = ["Ada", "Bo", "Cy", "Di", "Ed"]


def ballot(*votes):
    cast = Ballot()
    for voter, target in votes:
        cast.cast(voter, Order("vote", {"target": target}) if target else Order("unvote"))
    return cast


def test_a_majority_is_more_than_half_of_the_living():
    assert [to_lynch(FIVE[:alive]) for alive in (2, 3, 4, 5)] == [2, 2, 3, 3]
    assert ballot(("Ada", "Bo"), ("Cy", "Bo")).majority(FIVE[:4]) is None
    assert ballot(("Ada", "Bo"), ("Cy", "Bo"), ("Bo", "Bo")).majority(FIVE) == "Bo"


def test_a_new_vote_replaces_the_old_and_an_unvote_withdraws_it():
    votes = [("Ada", "Bo"), ("Cy", "Di"), ("Ed", "Bo"), ("Ada", "Di"), ("Ed", None), ("Bo", None)]
    assert ballot(*votes).wagons() == {"Di": ["Cy", "Ada"]}


def test_the_largest_wagon_comes_first():
    assert list(ballot(("Ada", "Bo"), ("Bo", "Ed"), ("Cy", "Ed")).wagons()) == ["Ed", "Bo"]


def test_a_plurality_needs_one_leader():
    assert ballot(("Ada", "Bo"), ("Bo", "Ed"), ("Cy", "Ed")).plurality() == "Ed"
    assert ballot(("Ada", "Bo"), ("Bo", "Ed")).plurality() is None
    assert ballot().plurality() is None


def test_no_lynch_has_several_names():
    names = candidates(map(Name, FIVE))
    typed = ("no lynch", "No-Lynch", "NL", "nobody", "no one", "no elim")
    assert {match_name(words, names).sure for words in typed} == {NO_LYNCH}


def test_a_player_called_nobody_is_not_taken_for_no_lynch():
    assert match_name("Nobody", candidates([Name("Nobody Much")])).fits == ("Nobody Much",)


def test_the_marked_only_rule_covers_unvotes_too():
    assert [verb.must_be_marked for verb in vote_verbs(marked_only=True)] == [True, True]
