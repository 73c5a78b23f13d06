# Two sound sheets whose traits bring no income. A scenario may correct them before it starts.
# Ada's Fertility just feeds her Heroes, and so does Bo's.
# Greenhollow adjoins Thornvale, Applegarth and the Fens. Saltmere lies beyond the Fens.
dice bard = 6
Ada mails: Name: Queen Maeve
  Race: half-fae
  Attributes: Charm 2, Lore 3, Might 1, Skill 1
  Focus: riddles
  Foible: wagers
  Realm: Briar
  Court: Greenhollow
  Fertility 3, Industry 2, Nobility 1, Prosperity 1
  Traits: Warriors Born, Grace and Focus
  Heroes: Wren the Hunter, Sir Bors the Knight, Morwen the Magician (Healing)
Bo mails: Name: Baron Ulric
  Race: dwarf
  Attributes: Charm 1, Lore 1, Might 4, Skill 1
  Focus: sieges
  Foible: small talk
  Realm: Anvil
  Court: Thornvale
  Fertility 3, Industry 0, Nobility 0, Prosperity 4
  Traits: Warriors Born, The Secret Art
  Heroes: Linnet the Bard, Fox the Scoundrel, Hilda the Knight
