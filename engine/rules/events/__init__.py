"""Which page of an event is active, what sets its script off, and where a running command is written."""
