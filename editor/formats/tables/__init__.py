"""The tables of the database as workbooks and CSV files for spreadsheets, and back."""

from editor.formats.declarations import Exporter, deferred

WORKBOOK_SUFFIX = ".xlsx"
# Other kinds of workbook are taken so that they get advice.
TABLE_SUFFIXES = (WORKBOOK_SUFFIX, ".xlsm", ".csv", ".tsv", ".xls", ".ods", ".numbers")

FORMATS = (
    Exporter(
        "xlsx",
        "Export all tables…",
        "Writes the database as one workbook, with a sheet for each table.",
        "mdi6.table-multiple",
        deferred("tables.write_workbook", "workbook_files"),
        suffix=WORKBOOK_SUFFIX,
    ),
)
