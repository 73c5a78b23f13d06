"""Forms, English as a second language, and orders that lean on earlier ones. They are model-labelled."""

import pytest

from parsers.orders.context import Context
from parsers.orders.reader import read_orders
from parsers.words import OwnWords
from tests.parsers.orders.games import grammar_of, read_in
from tests.parsers.orders.grammars import cases


@cases(r"""
    Action: Protect\nTarget: Erik => protect(Erik)
    Role: Prince\nAbility used: scan\nWho: Mona => scan(Mona)
    Action 1: kill\nTarget: Hugo\n\nAction 2: scan\nTarget: Mira => kill(Hugo); scan(Mira)
    Action: ping\nTo: Milo\nMessage: "Trust me" => ping(Milo, Trust me)
    I am wanting to make protection on Erik this night => protect(Erik)
    This night I make the scan for Magnus, thank you => scan(Magnus)
    I want that Hugo is killed => kill(Hugo)
    Hugo I kill this night => kill(Hugo)
    Is possible to protect me? => ?
    Mira is who I'm scanning => scan(Mira)
    same as last night => protect(Erik)
    Same again, thanks => protect(Erik)
    As last night, and also scan Hugo => protect(Erik); scan(Hugo)+adds
""")
def test_in_trekongedommer(text, expected):
    last_time = read_orders(OwnWords("protect Erik"), grammar_of("trekongedommer")).orders
    assert read_in("trekongedommer", text, context=Context(last_time=last_time)) == expected


@cases(r"""
    Hero: Wren\nAction: Forage => Forage(Wren)
    Hero: Bors\nAction: Travel\nDestination: Thornvale => Travel(Sir Bors, Thornvale)
    The Wren she is going in Applegarth => Travel(Wren, Applegarth)
    I am giving to Bo the 2 silver => give(Silver=2, Bo)
    Levies are to be raised => Raise Levies()
""")
def test_in_once_upon_a_kingdom(text, expected):
    assert read_in("paigeturne", text) == expected


@cases(r"""
    Unit: Grik\nAction: Sneak\nWhere: east tunnel => sneak(Grik=all, east tunnel)
    Grik: west tunnel => go(Grik=all, west tunnel)
    2 goblin is going in the tunnel of west => go(Goblins=2, west tunnel)
    The Vex he make guard => guard(Vex=all)
    Vex pops down the west tunnel and back again => go(Vex=all, west tunnel); return(Vex=all)+carried
    West tunnel for Vex => go(Vex=all, west tunnel)
""")
def test_in_echo_deep(text, expected):
    assert read_in("echo-deep", text) == expected


@pytest.mark.parametrize("in_thread", [False, True])
@cases(r"""
    Action: Attack\nTarget: Blackwater\nFrom: Gate\nTroops: 10 men
        => attack(Blackwater, Gate, fighting men=10)
    I make attack to Blackwater with 20 soldier => attack(Blackwater, fighting men=20)
    In this turn I am make two traps in the Gate => build(traps=2, Gate)
    10 men from Eyrie to Gate => move(fighting men=10, Eyrie, Gate)
""")
def test_in_underdark(text, expected, in_thread):
    assert read_in("underdark", text, in_thread=in_thread) == expected


@pytest.mark.parametrize("in_thread", [False, True])
@cases(r"""
    Action: attack\nTarget: Bo\nWeapon: longsword => attack(Bo, longsword)
    I am walking until the square D4 and after I hit Bo => move(D4); attack(Bo)
    Longsword at Cy => attack(Cy, longsword)
    Move: D4\nStandard: attack Bo => move(D4); attack(Bo)
""")
def test_in_burden_of_the_crown(text, expected, in_thread):
    assert read_in("crown", text, in_thread=in_thread) == expected
