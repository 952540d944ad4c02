"""The desktop front end."""
