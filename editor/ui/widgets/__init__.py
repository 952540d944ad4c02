"""The theme, and the small widgets and layout helpers that every feature is built from."""
