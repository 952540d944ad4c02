"""The editor's window. The only folder with widgets."""
