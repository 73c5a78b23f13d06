# Turns go Ada, Bors, Cyra, Dag. At the start:
#   Ada (Beholder), 100 gold: Eyrie and Gate, each with 20 fighting men, 2 wizards and 2 clerics
#   Bors (Drow), 11 gold: Blackwater, with 11 fighting men and 1 wizard
#   Cyra (Drow), 10 gold: Webspire, with 10 fighting men and 1 wizard
#   Dag (Duergar), 50 gold: Ironroot, with 30 fighting men
# Hollow and Lake are empty, and a neutral monster holds the Crypt.
game underdark
seats Dag Cyra Bors Ada
setup small.toml
Ada mails: Beholder
Bors, Cyra mail: Drow
Dag mails: Duergar
deadline
