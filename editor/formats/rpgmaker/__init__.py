"""Whole games of RPG Maker MV and MZ."""
