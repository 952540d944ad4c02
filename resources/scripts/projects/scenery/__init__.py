"""The rule sets for countryside, cave and town, which any project can take from the editor."""
