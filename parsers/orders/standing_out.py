"""In a thread full of talk about voting, a vote that is not marked must be a plain order on its own."""

from parsers.orders import english
from parsers.orders.clause import Clause
from parsers.orders.english import BOUNDARIES, is_filler
from parsers.orders.found import Step
from parsers.orders.inflection import Form
from parsers.orders.passage import Passage
from parsers.orders.reading import Why


def counts_in_thread(passage: Passage, clause: Clause, step: Step, start: int) -> bool:
    verb = clause.verb
    if verb.must_be_marked:
        return False
    if not verb.must_stand_out:
        return True
    words, opening = passage.words, clause.opening
    if clause.form not in (Form.BASE, Form.MISSPELT) or step.why in (Why.UNCLEAR, Why.MISSING_PART):
        return False
    if not all(
        word == "i" or word in english.JOINERS or is_filler(word) for word in words[start : opening.end]
    ):
        return False
    if words[opening.end + clause.spelling] == ":":
        return True
    return (
        not clause.filling.strays and words[clause.filling.end] in BOUNDARIES
        if verb.slots
        else len(clause.filling.strays) < 3
    )
