"""Parts of a map that are kept to stamp again."""
