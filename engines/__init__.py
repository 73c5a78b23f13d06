"""The engine contract, the dice, the rules that games share, and one package for each game."""
