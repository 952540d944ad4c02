"""Maps as tables of numbers, for other engines."""

from editor.formats.declarations import Exporter, deferred

FORMATS = (
    Exporter(
        "csv",
        "Export as CSV…",
        "Writes each layer of each map as a table of tile numbers.",
        "mdi6.table-arrow-right",
        deferred("csv.write", "csv_files"),
    ),
)
