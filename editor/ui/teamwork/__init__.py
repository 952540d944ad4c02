"""Others' changes to the project's files, and the conflicts that they bring."""
