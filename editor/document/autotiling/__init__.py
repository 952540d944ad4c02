"""`engine.model.autotiling` for many cells at once. A property test keeps the two alike."""
