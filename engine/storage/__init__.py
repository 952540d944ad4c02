"""Projects, bundles and game states as files."""
