"""Collect: what a Realm produces as the turn begins."""

from engines.dice import Dice
from engines.paigeturne.chronicle import Chronicle
from engines.paigeturne.rulebook import BARD, CHARM, INFLUENCE, PRODUCE, TRAIT_PRODUCE
from engines.paigeturne.state import Realm


def collect(realm: Realm) -> None:
    for attribute, resource in PRODUCE.items():
        realm.ledger.gain({resource: realm.production(attribute)}, attribute)
    for trait, resource in TRAIT_PRODUCE.items():
        realm.ledger.gain({resource: realm.traits.count(trait)}, trait)


def hear_bards(realm: Realm, dice: Dice, chronicle: Chronicle) -> None:
    for bard in (hero for hero in realm.heroes if hero.kind == BARD):
        roll, charm = dice.roll(6, "bard", realm.seat, bard.name), realm.score(bard, CHARM)
        chronicle.tell(realm.seat, "bard_sang", name=bard.name, roll=roll, charm=charm)
        if roll <= charm:
            realm.ledger.gain({INFLUENCE: 1}, "song", bard.name)
