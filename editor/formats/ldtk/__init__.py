"""LDtk's projects and levels."""

from editor.formats.declarations import Importer, deferred

LEVEL_SUFFIX = ".ldtkl"
FORMATS = (Importer("LDtk", (".ldtk", LEVEL_SUFFIX, ".json"), deferred("ldtk.read_project", "read")),)
