"""Untidy orders, read by the game's own grammar. The Lord is Morgath. The readings are model-labelled."""

from tests.parsers.orders.games import read_in
from tests.parsers.orders.grammars import cases


@cases(r"""
    Grik scouts the west tunnel and reports back => sneak(Grik=all, west tunnel); return(Grik=all)+carried
    Grik creeps off west => sneak(Grik=all, west tunnel)
    Gobs 1 thru 3 guard => guard(Goblins 1=all Goblins 2=all Goblins 3=all)
    My pursuit is to breed giant bats => pursue(breed giant bats)
    Goblins 1 & 2: guard\nGoblins 3: east tunnel
        => guard(Goblins 1=all Goblins 2=all); go(Goblins 3=all, east tunnel)
    Vex stays home, the rest go through the iron door => hold(Vex=all, Pit); go(the others=all, iron door)
    Morgath broods upon his throne and studies the ancient drum => study(Morgath=all, the ancient drum)
    I want Grik sneaking up the high shaft => sneak(Grik=all, high shaft)
    all goblins defend the pit!!! => guard(Goblins=all, Pit)
    Grik goes quietly in the tunnel of east => go(Grik=all, east tunnel)+quietly
    three of my goblins march north => go(Goblins=3, north tunnel)
    my necromancer raises the dead => raise(Vex=all)
    Grik takes the east tunnel. oops I mean west tunnel => go(Grik=all, west tunnel)
    the wounded rest up, everyone else stands guard => rest(the wounded=all); guard(the others=all)
    I keep working on the pit trap, goblins 4 helps
        => pursue(Morgath=all, the pit trap); help(Goblins 4=all)
    Grik + Vex go west tunnel => go(Grik=all Vex=all, west tunnel)
    message Bo: stay out of my mines or I attack => message(Bo, stay out of my mines or I attack)
    Vex guards, Grik does nothing => guard(Vex=all); hold(Grik=all)
    Grik sneaks down the tunnel => ?
    goblins go east, and if they see anyone they run => ?
    a few goblins go down the east tunnel => ?
    Grik attacks Bo should he show up => ?
    What did Grik see in the east tunnel? => talk
    Nobody goes through the iron door => talk
    Ouch, my goblins really got slaughtered there => talk
    Can Vex raise the dead outside a ritual site? => talk
    send 2 thingamies down the east tunnel => ?
""")
def test_by_mail(text, expected):
    assert read_in("echo-deep", text) == expected
