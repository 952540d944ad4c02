"""Tiled's rules.txt, which lists the rule maps of automapping."""
