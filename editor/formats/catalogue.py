"""All formats. Each of these modules has `FORMATS`, a tuple of declarations.

Every launch loads them, so they import what is heavy only when it is called for.
"""

from importlib import import_module

from editor.formats.declarations import Exporter, Importer, Shipper

_MODULES = ("tiled", "ldtk", "csv", "tables", "shipping")

_ALL = [each for name in _MODULES for each in import_module(f"editor.formats.{name}").FORMATS]
IMPORTERS = [each for each in _ALL if isinstance(each, Importer)]
EXPORTERS = {each.name: each for each in _ALL if isinstance(each, Exporter)}
SHIPPERS = {each.name: each for each in _ALL if isinstance(each, Shipper)}
MAP_SUFFIXES = tuple(dict.fromkeys(suffix for importer in IMPORTERS for suffix in importer.suffixes))
OF_ANY_PROGRAM = (".json", ".xml", ".txt")  # a folder may hold such files that are no concern of ours
MAP_SOURCES = f"{', '.join(each.title for each in IMPORTERS[:-1])} or {IMPORTERS[-1].title}"
