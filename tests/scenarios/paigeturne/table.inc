game paigeturne
seats Ada Bo
include sheets.inc
