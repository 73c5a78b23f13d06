"""Untidy orders, read by the game's own grammar. The writer is Ada. The readings are model-labelled."""

import pytest

from tests.parsers.orders.games import read_in
from tests.parsers.orders.grammars import cases


@pytest.mark.parametrize("in_thread", [False, True])
@cases(r"""
    5ft step to c4 & full attack cy => step(c4); full_attack(Cy)
    Ada sprints for the crown and snatches it up! => move(the crown); take_crown(the crown)
    double move towards my hallow => move(my Hallow)
    I go in F6 and I hit to Bo with the sword => move(F6); attack(Bo, longsword)
    "Kneel, worm!" Ada shoves Cy to the east. => push(Cy, east)
    move to D4, no sorry D5, then attack Bo => move(D5); attack(Bo)
    OOC: sorry for the wait. IC: I charge Bo => charge(Bo)
    drain Bo's life, then retreat to B2 => drain(Bo); withdraw(B2)
    Move next to Di and stab her => move(Di); attack(Di)
    attack Bo (+9 to hit, 1d8+4) => attack(Bo)
    I'll pass this round => pass()
    attack Bo, and if he drops move to the crown => ?
    move to D4 or E4, whichever is free => ?
    Ugh, I can't hit anything today => talk
    Bo is going to grab the crown next round, someone stop him => talk
    I should have attacked Cy => talk
    lol nice hit Di => talk
    Move action: move to E5\nStandard action: attack Cy w/ longsword => move(E5); attack(Cy, longsword)
""")
def test_by_mail_or_in_the_thread(text, expected, in_thread):
    assert read_in("crown", text, in_thread=in_thread) == expected
