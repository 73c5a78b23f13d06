"""Tells from a player's words whether Mercenaries would face the foe. It only shapes a suggested answer."""

import re

_MONSTERS = re.compile(
    r"""\b(?:
        monster|beast|horror|troll|ogre|giant|goblin|orc|dragon|drake|wyrm|wyvern|serpent|spider
        |basilisk|cockatrice|chimera|griffin|gryphon|hydra|kraken|manticore|minotaur|harpy|harpies|golem
        |werewolf|werewolves|wolf|wolves|vampire|ghost|ghoul|spirit|spectre|specter|wraith|wight|banshee
        |undead|skeleton|zombie|lich|demon|devil|fiend|imp|witch|hag|warlock|sorcerer|sorceress
        |necromancer|wizard|phantom|fae|fey|fairy|fairies|faerie|elemental|supernatural
    )(?:e?s)?\b""",
    re.IGNORECASE | re.VERBOSE,
)


def names_a_monster(words: str) -> bool:
    return bool(_MONSTERS.search(words))
