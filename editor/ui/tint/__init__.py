"""Shows the tint that is being edited on the canvas."""
