"""What the editor draws over a map: passability, regions, reach and the selection."""
