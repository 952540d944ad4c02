"""Follows time: cycles such as day and night, and races against a countdown or a guard."""
