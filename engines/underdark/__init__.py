"""Underdark: area control with no dice, one player at a time."""

from engines.underdark.engine import Underdark

ENGINE = Underdark()
