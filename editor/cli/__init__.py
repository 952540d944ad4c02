"""The tilewright command."""
