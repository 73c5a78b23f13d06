"""The rulings that only a Lord needs: spells, monstrous abilities, and being slain."""

from collections.abc import Sequence

from engines.echo_deep.asking import ask, suggest
from engines.echo_deep.casualties import clear_the_dead
from engines.echo_deep.day import Day
from engines.echo_deep.rolls import roll_for
from engines.echo_deep.sheet import Nature
from engines.echo_deep.state import Figure, Lord, Orders, Rank
from engines.events import Note
from engines.rulings import Question, Ruling

BACKLASH = {"bonus": -1, "days": 2}


def use_ability(day: Day, person: Figure, foes: Sequence[Figure], battle_round: str) -> None:
    """The extra action in battle of a Lord who is no Warrior. A Mage casts the spell that was ordered."""
    lord = day.state.lords[person.owner]
    if not foes:
        return
    is_mage = lord.sheet.nature is Nature.MAGE
    roll = roll_for(day, person, "ability", battle_round)
    effects = suggest("wound", foes[0]) if roll.passed or is_mage else ()
    if is_mage and not roll.passed:
        effects += suggest("modify", person, **BACKLASH)
    names = [foe.full_name for foe in foes]
    note = Note("ask_ability", lord=lord, spell=lord.spell, zone=person.zone, foes=names, roll=roll)
    narration = Note("ability_narration", name=person.name, is_mage=is_mage, roll=roll)
    day.tell(lord.seat, "ability_used", name=person.name, spell=lord.spell, roll=roll)
    lord.spell = ""
    question = Question(f"ability {lord.seat} {battle_round}", note, Ruling(effects=effects), narration)
    ask(day, question, day.witnesses(person.zone))


def cast_spell(day: Day, lord: Lord) -> None:
    """The spell works either way. A failed test adds a consequence."""
    person = day.state.person_of(lord.seat)
    roll = roll_for(day, person, "spell")
    day.busy.add(person.full_name)
    day.tell(lord.seat, "ability_used", name=person.name, spell=lord.spell, roll=roll)
    note = Note("ask_spell", lord=lord, spell=lord.spell, zone=person.zone, roll=roll)
    suggested = Ruling(effects=() if roll.passed else suggest("modify", person, **BACKLASH))
    lord.spell = ""
    ask(day, Question(f"spell {lord.seat}", note, suggested, Note("spell_narration", roll=roll)), [lord.seat])


def rule_on_fallen_lords(day: Day, when: str) -> None:
    """A fallen Lord lives on, wounded, unless the GM kills them."""
    for person in [figure for figure in day.state.figures if figure.rank is Rank.LORD and figure.fallen]:
        lord = day.state.lords[person.owner]
        person.wounds, person.orders = 1, Orders()
        day.busy.add(person.full_name)
        note = Note("ask_fallen", lord=lord, name=person.full_name, zone=person.zone)
        escape = suggest("move", person, zone=lord.domain) if person.zone != lord.domain else ()
        narration = Note("fallen_narration", name=person.name)
        question = Question(f"fallen {lord.seat} {when}", note, Ruling(effects=escape), narration)
        ask(day, question, day.witnesses(person.zone))
    clear_the_dead(day)
