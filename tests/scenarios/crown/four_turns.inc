# Four turns are missed.
deadline
deadline
deadline
deadline
