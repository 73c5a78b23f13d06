"""A changed export fails, with its phase and its cause."""

import hashlib
import json

import pytest
from msgspec.structs import replace

from pbp.chronicle.record import from_json, sealed
from pbp.chronicle.verify import verify
from pbp.problem import Problem

OTHER_SEED = bytes(range(32))


@pytest.fixture
def votes(eventful):
    """Its phases are the sign-up, Day 1 and Night 1 (both rolled back), Day 1, Night 1 and Day 2."""
    return eventful[1].fields


def resealed(record):
    """As a forger would, who knows the format."""
    game = last = sealed(record.game)
    phases = []
    for phase in record.phases:
        last = sealed(replace(phase, inputs=tuple(map(sealed, phase.inputs))), after=last.seal)
        phases.append(last)
    return replace(record, game=game, phases=tuple(phases))


def failure(fields, published=None, *, reseal=False):
    record = from_json(json.dumps(fields))
    with pytest.raises(Problem) as raised:
        verify(resealed(record) if reseal else record, published)
    return str(raised.value)


def first_with(fields, wanted):
    return next((phase, found) for phase in fields["phases"] for found in wanted(phase))


def answers(phase):
    return [one for one in phase["inputs"] if one["move"]["type"] == "answer"]


@pytest.mark.parametrize("reseal", [False, True])
def test_an_altered_roll(ruled, reseal):
    fields = ruled.fields
    phase, roll = first_with(fields, lambda phase: phase["rolls"])
    true, roll["result"] = roll["result"], roll["result"] % roll["sides"] + 1
    assert failure(fields, reseal=reseal) == (
        f'{phase["name"]} (phase {phase["number"]}): the roll for "{" ".join(roll["key"])}" '
        f"is recorded as {roll['result']}, but the seed gives {true}."
    )


def test_a_roll_left_out(ruled):
    fields = ruled.fields
    phase, roll = first_with(fields, lambda phase: phase["rolls"])
    phase["rolls"].remove(roll)
    assert "its rolls are not those that the orders call for" in failure(fields, reseal=True)


def test_an_altered_deal(votes):
    votes["phases"][0]["rolls"][0]["result"].reverse()
    assert failure(votes, reseal=True).startswith('Sign-up (phase 0): the roll for "roles" is recorded as')


@pytest.mark.parametrize(
    ("place", "seat"), [(0, "Hakon"), (3, "Hugo"), (4, "Hans")], ids=["superseded", "losing", "cancelled"]
)
def test_an_altered_vote_that_changes_no_outcome(votes, place, seat):
    votes["phases"][3]["inputs"][place]["move"]["orders"][0]["args"]["target"] = "Mads"
    at = f"2030-01-07 12:0{place + 1} UTC"
    assert failure(votes) == f"Day 1 (phase 1): {seat}'s order of {at} has been altered."


def test_an_altered_vote_in_a_phase_that_was_rolled_back(votes):
    votes["phases"][1]["inputs"][0]["move"]["seat"] = "Mads"
    assert failure(votes).startswith("Day 1 (phase 1, rolled back): Mads's order")


def test_a_superseded_vote_left_out(votes):
    del votes["phases"][3]["inputs"][0]
    assert failure(votes).startswith("Day 1 (phase 1): its seal is broken")


def test_a_line_of_the_gms_log_left_out(votes):
    votes["phases"][3]["powers"].pop()
    assert failure(votes).startswith("Day 1 (phase 1): its seal is broken")


def test_a_forged_order_that_changes_the_outcome(votes):
    votes["phases"][4]["inputs"][0]["move"]["seat"] = "Mads"
    assert failure(votes, reseal=True) == (
        "Night 1 (phase 2): its orders and rulings do not lead to the recorded result."
    )


def test_a_forgery_that_changes_no_outcome_shows_only_in_the_seal(votes):
    genuine = from_json(json.dumps(votes))
    votes["phases"][3]["inputs"][0]["move"]["orders"][0]["args"]["target"] = "Mads"
    forged = resealed(from_json(json.dumps(votes)))
    verify(forged)
    assert forged.seal != genuine.seal == resealed(genuine).seal


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({"verb": "kill", "args": {"target": "Mira"}}, "the rules refuse Hakon's order"),
        ({"verb": "vote", "args": {"target": 7}}, "its orders are none that this game can play"),
    ],
)
def test_a_forged_order_that_could_not_have_been_given(votes, order, cause):
    votes["phases"][3]["inputs"][0]["move"]["orders"] = [order]
    assert failure(votes, reseal=True).startswith(f"Day 1 (phase 1): {cause}")


def test_an_altered_ruling(ruled):
    fields = ruled.fields
    phase, answer = first_with(fields, answers)
    answer["move"]["ruling"]["narration"] += " And a dragon."
    cause = f'the ruling on "{answer["move"]["key"]}" has been altered.'
    assert failure(fields) == f"{phase['name']} (phase {phase['number']}): {cause}"


def test_a_ruling_left_out(ruled):
    fields = ruled.fields
    phase, answer = first_with(fields, answers)
    phase["inputs"].remove(answer)
    assert f'the ruling on "{answer["move"]["key"]}" is missing' in failure(fields, reseal=True)


def test_an_altered_decree(votes):
    votes["phases"][4]["inputs"][1]["move"]["ruling"]["narration"] = "Two comets pass."
    assert failure(votes).startswith("Night 1 (phase 2): the GM's ruling of")


def test_an_altered_seed(votes):
    published = votes["game"]["seed_hash"]
    votes["game"]["seed"] = OTHER_SEED.hex()
    assert failure(votes) == "at the start: the seed does not have the hash that stands beside it."
    votes["game"]["seed_hash"] = hashlib.sha256(OTHER_SEED).hexdigest()
    assert failure(votes).startswith("at the start: the seal is broken")
    assert "but the seed gives" in failure(votes, reseal=True)
    assert "not the one whose hash was published" in failure(votes, published, reseal=True)


def test_an_altered_house_rule(votes):
    votes["game"]["table"]["rules"]["stalemate_days"] = 9
    assert failure(votes).startswith("at the start: the seal is broken")


def test_an_altered_winner(votes):
    votes["result"]["winner"] = "Erde"
    assert failure(votes) == "at the end: winner is recorded as Erde, but the replay gives none."


def test_a_rollback_left_out(votes):
    del votes["phases"][1:3]
    assert failure(votes).startswith("Day 1 (phase 1): its seal is broken")


def test_a_rollback_unmarked(votes):
    votes["phases"][1]["rolled_back_at"] = None
    assert "with no rollback on the record" in failure(votes, reseal=True)


def test_a_phase_left_out(votes):
    del votes["phases"][4]
    assert failure(votes, reseal=True) == "Day 2 (phase 3): phase 2 should stand here."


def test_a_record_cut_short(votes):
    votes["phases"].pop()
    assert failure(votes) == "after Night 1: the record stops, but the game is not over."
