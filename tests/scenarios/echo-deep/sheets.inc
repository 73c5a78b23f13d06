# Eastwards the ring runs Pit, Mines, Grotto, Shrine, Tower, Bridge, Fen, Vault, and back to the Pit.
# The Mines are a ritual site. Ada's desire lies in the Grotto, and Bo's in the Mines.
seats Ada Bo
setup ring.toml
dice desire = 2
Ada mails: Name: Morgath
  Type: Minotaur
  Desire: the Horned Crown
  Fear: red string
  Domain: The Pit, ringed with stakes
  Servants: Goblins, who eat scraps
  Lieutenants: Grik the Scout and Vex the Necromancer
  Relic: a drum that shakes walls
  Zone: Mines. Resource: silver. Hazard: spiders
  Zone: Grotto. Resource: a ley line. Hazard: floods
  Zone: Shrine. Resource: incense. Hazard: curses
Bo mails: Name: Ysolde
  Type: Lich
  Desire: a living heart
  Fear: mirrors
  Domain: The Tower, hung upside down
  Servants: Cultists, who eat mushrooms
  Lieutenants: Orm the Champion and Pell the Diplomat
  Relic: an eye that sees through stone
  Zone: Bridge. Resource: tolls. Hazard: wind
  Zone: Fen. Resource: peat. Hazard: leeches
  Zone: Vault. Resource: gold. Hazard: traps
