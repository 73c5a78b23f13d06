game mafia
seats Anna Boris Clara Dan Eva Finn Gus Hiro Ines
setup: Mafia Goon, Mafia Roleblocker, Town Tracker, Town Vigilante, Town Bus Driver, 4x Vanilla Townie
rule first_phase = night
