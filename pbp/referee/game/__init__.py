"""One game, loaded: its replay, house rules, schedule, keys and log."""
