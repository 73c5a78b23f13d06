"""The engine contract, the dice, the rules that games share, and one package for each game.

The modules that docs/engines.md lists are the Python API. The rest, the games among them, are internal.
"""
