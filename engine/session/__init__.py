"""Seats that play one game together."""
