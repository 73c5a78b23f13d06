"""Orders with subjects, amounts, squares and free words."""

from tests.parsers.orders.grammars import ARENA, DUNGEON, REALM, WAR, cases, read


@cases(r"""
    Sir Bors rides to the Fens and patrols, the others forage
        => travel(Sir Bors, The Fens); patrol(Sir Bors); forage(the others)
    Wren rests, and I'll rule and work on the sword => rest(Wren); rule(); forge(the sword)
    Wren: forage, then go to the Fens => forage(Wren); travel(Wren, The Fens)
    Bors:\n- ride to Highmoor\n- patrol\n\nWren - rest
        => travel(Sir Bors, Highmoor); patrol(Sir Bors); rest(Wren)
    Bors is wounded. He should rest. => rest(Sir Bors)
    Wren and Fox will be patrolling => patrol(Wren); patrol(Fox)
    I want Wren to forage and Fox to rest => forage(Wren); rest(Fox)
    send Bors to the Fens and Wren to Highmoor => travel(Sir Bors, The Fens); travel(Wren, Highmoor)
    Bors to the Fens => travel(Sir Bors, The Fens)
    Bors patrols and Wren forages. No wait, Bors rests. => rest(Sir Bors); forage(Wren)
    Bors patrolled last turn => talk
    forage => ?missing_part
    Sir Kay patrols => ?no_name
    Bors patrols the Moon => ?no_name
""")
def test_a_subject_carries_on_until_the_next_one(text, expected):
    assert read(text, REALM) == expected


@cases(r"""
    send 2 food to Bo => give(Food=2, Bo)
    give Bo two food and 1 silver => give(Food=2 Silver=1, Bo)
    give 2 food to Bo and 3 silver to Cy => give(Food=2, Bo); give(Silver=3, Cy)
    gain Ada 3 silver => gain(Ada, Silver=3)
    wound Bors 2 => wound(Sir Bors, 2)
    wound Wren +1 => wound(Wren, 1)
    wound Wren -1 => wound(Wren, -1)
    equip Fox with bows and pikes => equip(Fox, Bows Pikes)
""")
def test_slots_tell_verbs_apart_and_fill_in_any_sequence(text, expected):
    assert read(text, REALM) == expected


@cases(r"""
    Bors builds a bridge => attempt(Sir Bors, builds a bridge)
    I host a grand tournament, and rule. => attempt(host a grand tournament); rule()
    Befriend the giants => attempt(Befriend the giants)
    I love this game. Good luck, all! => talk
    Bors is my favourite => talk
    I won't build a bridge => talk
""")
def test_a_command_that_no_verb_covers_goes_to_the_fallback(text, expected):
    assert read(text, REALM) == expected


@cases(r"""
    two goblin units sneak down the east tunnel while I study the ley line
        => sneak(Goblins=2, east tunnel); study(Vex=all, the ley line)
    go to the Mines, then return => go(Mines); return()
    Grik and I go to the Mines => go(Grik=all Vex=all, Mines)
    Imps 1 and 2 guard => guard(Imps 1=all Imps 2=all)
    two goblins go to the Mines and guard => go(Goblins=2, Mines); guard(Goblins=2)+carried
    I study Grik's sword => study(Vex=all, Grik's sword)
    Wait, Grik goes to the Mines => go(Grik=all, Mines)
""")
def test_a_subject_may_be_an_amount(text, expected):
    assert read(text, DUNGEON) == expected


@cases(r"""
    attack the Glimmer Caves from Blackwater with 20 warriors, both clerics and all my wizards
        => attack(Glimmer Caves, Blackwater, warriors=20 clerics=2 wizards=all)
    From Blackwater, twenty-five warriors attack Glimmer => attack(Glimmer Caves, Blackwater, warriors=25)
    send half of my warriors to attack Blackwater => attack(Blackwater, warriors=half)
    Attack Blackwater\n- 1,200 warriors\n- a cleric => attack(Blackwater, warriors=1200 clerics=1)
    move warriors x10\nFrom: Zone 3\nTo: Zone 4 => move(warriors=10, Zone 3, Zone 4)
    attack Blackwater with 20 warriors and 3 dragons => ?unread
    attack Blackwater with all but 5 warriors => ?unread
    attack Blackwater from Narnia => ?no_name
    move to Blackwater => ?missing_part
""")
def test_amounts_are_read_whole_or_asked_about(text, expected):
    assert read(text, WAR) == expected


@cases(r"""
    5-foot step to D4, full attack on Bo, then shove him north => step(D4); full(Bo); push(Bo, north)
    move toward my Hallow, grab the crown => move(my Hallow); grab(the crown)
    move to the crown and pick it up => move(the crown); grab(the crown)
    take a step to c3 and attack Cy => step(c3); attack(Cy)
    Ada grits her teeth. She moves to D4 and attacks Bo. => move(D4); attack(Bo)
    "You'll never take the crown!" I attack Bo. => attack(Bo)
    cast magic missile at Bo as a swift action => cast(magic missile, Bo)+swift
    wall off B2, B3 and B4 => wall(B2); wall(B3); wall(B4)
    Nice move! Cy attacks Bo every round. => talk
    Go Bo! => ?unread
""")
def test_a_turn_is_read_in_the_sequence_written(text, expected):
    assert read(text, ARENA, in_thread=True) == expected
