"""Who a message is from, and what it is: an order, an answer, a request or a letter."""
