deadline
gm agrees
expect phase = Turn 1
clear
