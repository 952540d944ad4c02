"""Writes edits into the text of Tiled's files, and leaves every other byte as it was."""
