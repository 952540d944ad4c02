"""The database's tables as spreadsheets."""
