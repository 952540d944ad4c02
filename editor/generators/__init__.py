"""Ready-made events: each generator turns a few answers into ordinary entities, maps and records."""
