"""Creating a game, the GM's powers, and the overview."""
