# The ring of sheets.inc, on day 1, with no world events.
rule events_per_turn = 0
include sheets.inc
deadline
gm agrees
clear
