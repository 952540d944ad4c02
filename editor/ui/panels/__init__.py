"""What is docked around the canvas."""
