"""Opening anything by its name."""
