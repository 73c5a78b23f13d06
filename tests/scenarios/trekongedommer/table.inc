# In each kingdom the seats run King, Prince, Baron, Herr, Jester.
# The H players are Himmel, the E players Erde, the M players Meer, and Dagny is Dod.
game trekongedommer
seats Hakon Helga Hugo Hilde Hans Erik Ebba Egil Elsa Espen Magnus Mira Mads Mona Milo Dagny
