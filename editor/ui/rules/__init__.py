"""Painting values, and editing the rules that draw them."""
