"""Maps as pictures, at any size."""
