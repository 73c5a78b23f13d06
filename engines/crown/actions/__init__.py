"""What a contender can do on their turn. Each raises `Refused` before it changes anything."""
