# Turns go in seat order. Unless a scenario says otherwise, attacks miss and damage dice show 4.
game crown
setup arena.toml
dice initiative Ada = 20
dice initiative Bo = 15
dice initiative Cy = 10
dice initiative Di = 5
dice attack = 2
dice damage = 4
