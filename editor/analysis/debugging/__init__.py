"""Questions about one moment of a game, be it running or only supposed."""
