"""What all importers share: where they stage what they read, and the guesses that make it playable."""
