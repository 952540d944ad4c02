"""Three-way merges of a project's files, cell by cell and record by record."""
