"""A finished game, written out to be handed round and checked. Internal."""
