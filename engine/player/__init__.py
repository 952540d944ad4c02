"""Front ends that paint a draw list and send input."""
