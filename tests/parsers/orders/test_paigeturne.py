"""Untidy orders, read by the game's own grammar. The ruler is Maeve. The readings are model-labelled."""

from tests.parsers.orders.games import read_in
from tests.parsers.orders.grammars import cases


@cases(r"""
    Turn 3 orders\nWren - forage\nBors - patrol greenhollow\nMorwen - assist\nMaeve - rule
        => Forage(Wren); Patrol(Sir Bors, Greenhollow); Assist(Morwen); Rule()
    have wren go hunting, and bors can keep watch at home => Forage(Wren); Patrol(Sir Bors, Greenhollow)
    Morwen heads over to Applegarth. The other two rest. => Travel(Morwen, Applegarth); Rest(the others)
    My knight shall ride for Thornvale at first light => Travel(Sir Bors, Thornvale)
    The Queen holds court this season. => Rule()
    everybody forage, we're starving lol => Forage(everyone)
    I'd like to hire some mercs and send Bo 2 food as a thank you => Hire Mercenaries(); give(Food=2, Bo)
    recruit a scoundrel called Pip => Recruit(Scoundrel, Pip)
    offer Anvil 3 crafts in exchange for 2 silver => trade(Crafts=3, Bo, Silver=2)
    Wren and Morwen both travel to Fens; Bors stays put
        => Travel(Wren, Fens); Travel(Morwen, Fens); stay(Sir Bors)
    Wren forages as usual => Forage(Wren)
    Morwen explores Mistwood looking for the old shrine
        => Explore(Morwen, Mistwood, looking for the old shrine)
    I throw a feast for the peasants => Attempt(Queen Maeve, throw a feast for the peasants)
    Wren forages rather than patrolling => Forage(Wren)
    Bors patrols if the bandits are still there, otherwise he rests => ?
    Wren goes to either Thornvale or Applegarth => ?
    give Bo some food => ?
    How much food does Wren get if she forages? => talk
    Bors does not patrol this turn => talk
    Loved the write-up, poor Sir Bors! => talk
    Is Morwen still resting? => talk
    give Bo a few food => ?
""")
def test_by_mail(text, expected):
    assert read_in("paigeturne", text) == expected
