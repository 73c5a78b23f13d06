game mafia
seats Anna Boris Clara Dan Eva Finn Gus Hiro Ines
setup: Mafia Goon, Mafia Roleblocker, Town Cop, Town Doctor, Town Jailkeeper, 4x Vanilla Townie
rule first_phase = night
