"""The starter art: one tile sheet, the character sheets and the icon."""
