"""`pbp demo`: simulated players and a simulated GM play a whole game against the real daemon."""
