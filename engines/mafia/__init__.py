"""Forum Mafia, with the setup as a list of roles."""

from engines.mafia.engine import Mafia

ENGINE = Mafia()
