"""Tiled's automapping: rule maps that find patterns of tiles, and write tiles and objects where they fit."""
