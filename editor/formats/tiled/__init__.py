"""Tiled's maps, tilesets, templates and worlds, as XML and as JSON."""

from editor.formats.declarations import Exporter, Importer, deferred

_SUFFIXES = (
    ".tmx",
    ".tmj",
    ".tsx",
    ".tsj",
    ".world",
    ".tx",
    ".tj",
    ".tiled-project",
    ".json",
    ".xml",
    ".txt",
)
FORMATS = (
    Importer("Tiled", _SUFFIXES, deferred("tiled.read", "read")),
    Exporter(
        "tiled",
        "Export for Tiled…",
        "Writes the maps and tilesets as files that Tiled opens.",
        "mdi6.export",
        deferred("tiled.write", "tiled_files"),
    ),
)
