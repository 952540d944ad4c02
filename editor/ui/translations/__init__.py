"""The game's texts as PO files."""
