"""The journal of unsaved edits, backups, and locks."""
