"""The cast's sheets, each in its own style. Ivo's has gaps, which his second mail fills."""

SHEETS = {
    "Maren": (
        """Name: Ossuara
Monstrous Type: Lich
Burning Desire: The last page of the Book of Hours, which she is too proud to ask for.
Fear: That someone finds the jar her heart is in.
Domain: The Drowned Library. Eels patrol the stacks, and the index is kept in a dry tower.
Servants: Ghouls, who are paid in bookworms.
Lieutenants:
- Quill, the Necromancer. He wants to be in the acknowledgements.
- Sable, the Spy. She owes a very large fine.
Relic: A lamp that shows what a room last heard. It burns memories for oil.

Zone 1: Candle Caves
Resource: tallow
Hazard: bad air
Zone 2: Weeping Gallery
Resource: a ley line
Hazard: falling stalactites
Zone 3: Rat Market
Resource: cheap labour
Hazard: cutpurses""",
    ),
    "Ivo": (
        """Here's my guy!

Lord: Brandmaw
Type: Warrior (a fat old dragon)
Desire: his stolen egg
Domain: Cinder Hall, behind a moat of slag
Servants: A horde of goblins who eat whatever he drops
Lieutenants: Nib the Scout and Hob the Smith
Relic: a horn that calls down rocks, once a day

Zones:
Salt Pans: good salt, but the crust is thin
Glowworm Vault: light without fire, if you don't mind the sticky threads
Old Sump
Resource: blind fish""",
        """Oops, sorry.
Fear: cold water
Hazard: sudden floods""",
    ),
    "Tamsin": (
        """**Name** - Mother Mould
**Type** - Other: a fungus that dreams
**Desire** - To feel the sun once, though it would kill her
**Fear** - Salt
**Domain** - The Soft Garden, where the spores put intruders to sleep
**Servants** - Sporelings. They are her children, and eat rot.
**Lieutenants** - Cap (Diplomat), Gill (Poisoner) and Stipe (Champion)
**Relic** - A black seed that grows a door anywhere, but only one way

**Zone** - Chain Bridge. Resource: old iron. Hazard: a very long drop
**Zone** - Whisper Well. Resource: secrets. Hazard: the thing that whispers
**Zone** - Bone Orchard. Resource: ivory. Hazard: carrion beetles""",
    ),
}
