"""Once Upon a Kingdom: Rulers keep their Realms and send out Heroes in the broken land of Paigeturne."""

from engines.paigeturne.engine import Paigeturne

ENGINE = Paigeturne()
