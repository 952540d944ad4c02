"""Edits, as pure functions from a project or a record to a new one."""
