"""How one game state leads to the next."""
