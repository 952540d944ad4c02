"""Takes out of a project all that the game does not need, for exports and for guests."""
