"""How a given party's battle can end, with plays that show it, and the best party from what it has."""
