game crown
seats Ada Milo Petra Quinn
dice initiative Ada = 20
dice initiative Milo = 15
dice initiative Petra = 10
dice initiative Quinn = 5
dice attack = 15
dice damage = 4
Ada mails: Name: Seraphine
  HP 44, AC 18, Init +2, Speed 30, Fort +5 Ref +3 Will +1, longsword +9/+4 (1d8+4/19-20), longbow +7 (1d8/x3)
Milo mails: Name: Karg
  HP 40, AC 15, Init +0, Speed 30, Fort +5 Ref +3 Will +1, mace +5 (1d6+2)
Petra, Quinn mail: HP 40, AC 15, Init +0, Speed 30, Fort +5 Ref +3 Will +1, mace +5 (1d6+2)
deadline
gm agrees
gm decrees: Karg closes in. [move Milo to J7]
