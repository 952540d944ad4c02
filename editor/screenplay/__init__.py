"""Scripts as text that a writer can type: `reader` and `writer` go to and from commands without loss."""
