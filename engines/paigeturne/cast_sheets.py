"""The messages in which the simulated Rulers join. Each claims the region `{court}`."""

SHEETS = {
    "Ada": (
        """\
[hider=The Ruler]
[b]Name:[/b] Queen Maeve the Fair
[b]Race:[/b] Half-fae
[b]Description:[/b] Tall, sleepless and fond of riddles.
[b]Attributes:[/b] Charm 2, Lore 3, Might 1, Skill 1
[b]Focus:[/b] Enchantment
[b]Foible:[/b] Cannot refuse a wager
[/hider]
[hider=The Realm]
[b]Name:[/b] The Duchy of Briars
[b]Description:[/b] Orchards behind high hedges. I hold my Court in {court}.
[b]Fertility:[/b] 2
[b]Industry:[/b] 2
[b]Nobility:[/b] 1
[b]Prosperity:[/b] 2
[b]Realm Traits:[/b]
[i]Fertile Ground[/i], [i]Eldritch Beauty[/i]
[/hider]
[hider=Heroes]
[b]Wren[/b], a Hunter
[b]Jack Foxglove[/b], a Scoundrel
[b]Morwen[/b], a Magician (Illusion)
[/hider]""",
    ),
    "Bram": (
        """\
Count me in!

Name: Baron Ulric
Race: dwarf
Stats: 1 Charm, 1 Lore, 4 Mighty, 1 Skilled
Focus: siegecraft
Foible: small talk

Realm: The Iron Barony
Court: {court}
Fertility 3, Industry 3, Nobility 1, Prosperty 1
Traits: Ancient Armory and Warriors Born
Heroes: Sir Bors (Knight), Hilda (Hunter), Old Grim (Magician)""",
        "Sorry, I can't count. Industry 2, and Grim does Battle Magic.",
    ),
    "Cleo": (
        """\
## Ruler
**Name:** Margravine Isaude
**Race:** Selkie
**Charm:** 4 | **Lore:** 1 | **Might:** 0 | **Skill:** 2
**Focus:** Haggling
**Foible:** Gets lost inland

## Realm
**Name:** The Tide League
**Court:** {court}
**Attributes:** Fertility 3, Industry 1, Nobility 2, Prosperity 3
**Traits:** Sweeping Estates, Noble Company

## Heroes
- Linnet the Bard
- Dame Ysolt the Knight
- Tam the Scoundrel
- Heron the Hunter""",
    ),
    "Dev": (
        """\
[b]Name:[/b] The Lantern King
[b]Race:[/b] A very young giant
[b]Attributes:[/b] Charm: 1, Lore: 4, Might: 2, Skill: 0
[b]Focus:[/b] Stargazing
[b]Foible:[/b] Doorways
[b]Realm Name:[/b] Candlemark
[b]Claim:[/b] {court}
[b]Fertility:[/b] 4 [b]Industry:[/b] 1 [b]Nobility:[/b] 1 [b]Prosperity:[/b] 1
[b]Realm Traits:[/b] The Secret Art, Hardy Folk
[hider=Heroes]
[b]Name:[/b] Sister Vesper
[b]Class:[/b] Magician
[b]Specialization:[/b] Divination

[b]Name:[/b] Piper Finn
[b]Class:[/b] Bard

[b]Name:[/b] Sir Oswin
[b]Class:[/b] Knight
[/hider]""",
    ),
}
