"""Editing the rules that draw values."""
