"""The look of the editor, and the small widgets that all of it uses."""
