"""What all importers share: the haul that they fill, and the guesses that make it playable."""
