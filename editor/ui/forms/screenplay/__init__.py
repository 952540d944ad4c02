"""The view in which a script is typed as text."""
