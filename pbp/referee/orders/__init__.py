"""A phase's inputs: admitting an order, reviews, rulings, and whether a doubt could change the result."""
