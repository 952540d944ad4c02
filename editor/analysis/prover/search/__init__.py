"""Searches a game's situations by chapters, each of which stands for very many of them."""
