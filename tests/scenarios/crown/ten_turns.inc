include four_turns.inc
include four_turns.inc
deadline
deadline
