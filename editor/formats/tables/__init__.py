"""The tables of the database as CSV files for spreadsheets, and back."""

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")  # a workbook is taken so that it gets advice
