"""Adding, filing, resizing and opening maps."""
