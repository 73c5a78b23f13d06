"""Orders among story, reasons and second thoughts. Each row stands for a kind. They are model-labelled."""

import pytest

from parsers.orders.context import Context
from parsers.orders.reader import read_orders
from parsers.words import OwnWords
from tests.parsers.orders.games import grammar_of, read_in
from tests.parsers.orders.grammars import cases


@cases(r"""
    Scan Erik. Let the scan tell me what he is. => scan(Erik)
    Mira usually gets killed early. I'll protect her. => protect(Mira)
    I use first stone for scan Erik, and the second stone for protect me. => scan(Erik); protect(Ebba)+adds
    Scan Erik. Then I spend my last stone on a ward around my own bed. => ?
    Kill Hugo. EDIT before I hit send: no, Hugo is useful. Kill Erik. => kill(Erik)
    What a night! What I'm really doing: scanning Erik. => scan(Erik)
    A ping is to be sent to Mira, reading "Trust me." => ping(Mira, Trust me.)
    For the kill I have chosen Hugo. => kill(Hugo)
    I'd like the scan pointed at Magnus. => scan(Magnus)
    Let's say I kill Hugo. => talk
    The guards are drunk. Rise, Magnus. That's a resurrect on Magnus. => resurrect(Magnus)
    I have two requests. First, that you scan Mona. Second, protect Hugo. => ?
    Here's what I want: a kill on Egil and a scan on Elsa. => kill(Egil); scan(Elsa)
    I had it all wrong: scan Erik and protect Hugo. => scan(Erik); protect(Hugo)
    Last night I did this: scan Erik. => talk
    Tonight I am scanning.\n\nEbba => ?
    Ebba / N0 / kill / Hugo => kill(Hugo)
    Kill Hugo. Ignore the line above => ?
    Kill Hugo.\n\nPS disregard, wrong game => ?
    Kill Hugo. I need to ask Mira first though. => ?
    Kill Hugo. Please wait for my next mail before you act on this. => ?
    Kill Hugo. This is a test message. => ?
    Kill Hugo at the next full moon => ?
    Plan A was to kill Hugo. Plan B: scan Erik and protect Mira. Ignore plan A. => ?
    Scan Hugo if scanning helps him => ?
    Scan Hugo's and Erik's houses => ?
    Protection to be given to Hakon. => protect(Hakon)
    Kill Hugo, or something => ?
    Kill Hugo. Or maybe the opposite. => ?
    Kill Hugo as a last resort => ?
    Kill Hugo only in an emergency => ?
    Kill Hugo should the need arise => ?
    Scan Erik and kill Hugo next week => ?
    I am not going to scan Erik and kill Hugo => ?
    I was tempted to scan Erik, then kill Hugo => ?
    If two of us scan Hugo, who hears of it? => ?
    Kill Hugo. Er, Erik rather. => ?
    One of Hugo and Erik should be killed. => ?
    I am thinking to kill Hugo, but also Erik is possible. => ?
    Scan Erik, and put a protection on me with the stone that's left. => scan(Erik); protect(Ebba)
    Scans: Hugo, Erik => scan(Hugo); scan(Erik)
    Kill Hugo.\n\nEdit: Mira has talked me round. => ?
""")
def test_in_trekongedommer(text, expected):
    assert read_in("trekongedommer", text) == expected


@cases(r"""
    The protect stays. For the scan, drop Erik and make it Magnus.
        => start over(); protect(Hugo); scan(Magnus)
    The protect stays. The scan of Erik I'm dropping. => start over(); protect(Hugo)
    Mira, not Erik. => start over(); protect(Hugo); scan(Mira)
    Unprotect Hugo => start over(); scan(Erik)
    Erik -> Mira for my scan => start over(); protect(Hugo); scan(Mira)
    Cancel my scan unless Erik claims => ?
    Cancel my scan. Hmm, I'm not sure. => ?
    Take off the protection for Hugo. => start over(); scan(Erik)
    Add a ping to Mira as well. => ?
    Should I move it to Hakon? Or do a kill instead. => ?
    Revised orders: protect Hugo, scan Mira. => start over(); protect(Hugo); scan(Mira)
    I'm still protecting Hugo, but I'd like the scan on Magnus rather than Erik.
        => start over(); protect(Hugo); scan(Magnus)
""")
def test_a_change_leaves_the_other_order_standing(text, expected):
    standing = read_orders(OwnWords("protect Hugo and scan Erik"), grammar_of("trekongedommer")).orders
    assert read_in("trekongedommer", text, context=Context([standing])) == expected


@cases(r"""
    Grik: you will sneak down the west tunnel. => sneak(Grik=all, west tunnel)
    Grik takes the west tunel and comes strait back => go(Grik=all, west tunnel); return(Grik=all)+carried
    Grik goes down the west tunnel. Meanwhile the boss researches wraiths. => ?
    I was going to have Vex rest, but she is fine; put her on guard. => guard(Vex=all)
    Could you send him the following? "Peace." Vex stands guard. => ?
    Vex goes back to that place we talked about => ?
    Grik: west tunnel, then come back => go(Grik=all, west tunnel); return(Grik=all)+carried
    I have dispatched Grik down the west tunnel. Vex rests. => ?
    Would you pass this along to Bo? "Peace." Vex stands guard. => ?
    Pursuit: build a throne\nHelpers: Goblins 1 => ?
    Vex goes west, where Vex tries to win over the kobolds.
        => go(Vex=all, west tunnel); parley(Vex=all, the kobolds)
    Vex rests. Talk Thursday => rest(Vex=all)
    I am still learning how this game works. Vex rests. => rest(Vex=all)
    Send Grik west. Wait, no, he's my only scout. Let Grik rest. => rest(Grik=all)
""")
def test_in_echo_deep(text, expected):
    assert read_in("echo-deep", text) == expected


@cases(r"""
    Send Bo 2 Crafts, with this note: "A small token." => give(Crafts=2, Bo); message(Bo, A small token.)
    Bors stays in the Court for raise a warband. => stay(Sir Bors, Greenhollow); Raise Warband(Sir Bors)
    Recruit a Knight, his name shall be Gareth. => Recruit(Knight, Gareth)
    Hire mercenaries, and thenceforth rule. => ?
    begin the forging of one relic => ?
    Wren rests, and since soldiers eat like horses the Queen raises levies. => Rest(Wren); Raise Levies()
    Wren rests. Second action is plain old Rule. => ?
    Wren travels to one of the neighbouring regions and forages. => ?
    Recruit a Bard, who goes by Linnet. => Recruit(Bard, Linnet)
    send wren to applegarth to forrage => ?
    Have the smiths forge us some armaments. => ?
    Let's say hire mercenaries and rule. => Hire Mercenaries(); Rule()
""")
def test_in_once_upon_a_kingdom(text, expected):
    assert read_in("paigeturne", text) == expected


@cases(r"""
    By the light of the glow-worms great walls rise around the Gate. => ?
    Hire two monsters in the Gate. Oh go on then, three. => ?
    Blowing the whole treasury: four traps, the Gate. => ?
    all 60g on 4 traps in the Gate => build(traps=4, Gate)
    I see you there, telling everyone I'm about to attack Blackwater. => ?
""")
def test_what_may_be_the_move_of_the_turns_holder_is_neither_ignored_nor_guessed(text, expected):
    assert read_in("underdark", text, in_thread=True, context=Context(my_turn=True)) == expected


@cases(r"""
    Move to D4. Pray for me. => move(D4)
    I need to dig out my rulebook. => talk
    Attack Bo. Please throw the dice for me. => attack(Bo)
    Attack Bo, who is hurting. => attack(Bo)
    I'll drop back to D4 and attack Bo. => move(D4); attack(Bo)
    I hit Bo with a full attack. => full_attack(Bo)
    I go straight south to D2 => move(south, D2)
    Arrow at Bo, then fall back to D4. => shoot(Bo); move(D4)
    Take your swing Bo. Move to D4. => move(D4)
    Step to D4, which puts me by the shiny, and then I pick it up. => ?
    Pass me and go on to Bo. => ?
""")
def test_in_the_crown(text, expected):
    assert read_in("crown", text) == expected


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("crown", "I shoot Bo, and without waiting to see where it lands he stumps off to D4."),
        pytest.param(
            "paigeturne",
            '"One of you must ride to the Fens and explore," she tells her three champions.',
            marks=pytest.mark.xfail(strict=True, reason="an order inside speech passes as story"),
        ),
    ],
)
def test_an_order_that_is_buried_in_story_is_asked_about(game, text):
    assert read_in(game, text, in_thread=True) == "?"


def test_an_order_that_a_character_speaks_is_asked_about():
    assert read_in("crown", '"On your knees, Bo, and stay there." Then I move to D4.', in_thread=True) == "?"


def test_a_refusal_to_repeat_oneself_repeats_nothing():
    last_time = read_orders(OwnWords("protect Erik"), grammar_of("trekongedommer")).orders
    text = "Hear me, for I shall not repeat myself. Scan Hugo."
    assert read_in("trekongedommer", text, context=Context(last_time=last_time)) == "scan(Hugo)"
