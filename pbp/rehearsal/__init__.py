"""Games played without real people: scenarios and the demo. Internal."""
