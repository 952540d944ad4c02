"""What is kept outside a project's folder so that no work is lost: a journal of edits, and backups."""
