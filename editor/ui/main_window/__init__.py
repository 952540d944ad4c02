"""The main window, which puts the features together."""
