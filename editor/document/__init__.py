"""The open project, its history, and edits as pure functions."""
