seats Ada Bo
Ada, Bo mail: HP 44, AC 18, Init +2, Speed 30, Fort +5 Ref +3 Will +1,
    longsword +9/+4 (1d8+4/19-20), longbow +7 (1d8/x3), javelin +7 (1d6+4), Stealth +6, CMB +8
deadline
gm agrees
clear
