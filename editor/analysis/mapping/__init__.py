"""What the rows of a mapping match, and which rows a game seems to need."""
