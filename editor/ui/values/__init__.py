"""Value layers, and the palette of values that is painted on them."""
