"""Burden of the Crown: a d20 skirmish on a grid, for a crown that must be carried home."""

from engines.crown.engine import BurdenOfTheCrown

ENGINE = BurdenOfTheCrown()
