"""Untidy orders, read by the game's own grammar. The writer is Ada. The readings are model-labelled."""

import pytest

from tests.parsers.orders.games import read_in
from tests.parsers.orders.grammars import cases


@pytest.mark.parametrize("in_thread", [False, True])
@cases(r"""
    Right, time for war. Attack Blackwater from the Gate w/ 15 men + 2 mages
        => attack(Blackwater, Gate, fighting men=15 wizards=2)
    I'll take the Hollow with five warriors => occupy(Hollow, fighting men=5)
    The eye tyrants surge forth! «Occupy Hollow with 6 fighters» => occupy(Hollow, fighting men=6)
    move 10 men eyrie -> gate => move(fighting men=10, Eyrie, Gate)
    build two traps at the gate pls => build(traps=2, Gate)
    I'm invading Blackwater with everything I've got => attack(Blackwater, troops=all)
    attack crypt with 12 men, no wait, 15 men => attack(Crypt, fighting men=15)
    reinforce Gate from Eyrie, 10 men and a wizard => reinforce(Gate, Eyrie, fighting men=10 wizards=1)
    Gate > Hollow, 4 FM + 1 cleric (occupy) => occupy(Hollow, Gate, fighting men=4 clerics=1)
    Occupy Hollow - 6 FM ex Gate => occupy(Hollow, Gate, fighting men=6)
    Fifteen fighting men pour out to storm Blackwater => attack(Blackwater, fighting men=15)
    I pass. => pass()
    hire an umber hulk for the Gate => hire(umber hulk=1, Gate)
    Sorry Bors, nothing personal. I attack Blackwater with 20 men. => attack(Blackwater, fighting men=20)
    attack Blackwater with 20 men but no wizards => attack(Blackwater, fighting men=20)
    I'll lend Cyra 5 warriors for 2 gold a turn => offer(fighting men=5, Cyra, 2)
    @Cyra offering you 5 warriors at 2 gold per turn => offer(fighting men=5, Cyra, 2)
    Cyra, you can rent 5 of my fighters for 2g/turn => offer(fighting men=5, Cyra, 2)
    Cyra, 5 of my warriors are yours for 2 gold a turn if you want them => offer(fighting men=5, Cyra, 2)
    attack blackwater with about 15-20 men => ?
    attack Bors => ?
    I attack Blackwater as long as Cyra stays out of it => ?
    occupy Hollow or Lake, whichever is closer => ?
    attack the Crypt with most of my men => ?
    Bors, if you attack the Gate you will lose => talk
    Whose turn is it? Can I build walls and attack in one turn? => talk
    I have no plans to attack Blackwater => talk
    Dag is obviously about to invade Webspire => talk
    attack crypt with 12 men. No wait, Blackwater => attack(Blackwater, fighting men=12)
    attack crypt with 12 men and 2 clerics, no wait, 15 men => ?
""")
def test_by_mail_or_in_the_thread(text, expected, in_thread):
    assert read_in("underdark", text, in_thread=in_thread) == expected
