"""One record for each thing that a menu, a toolbar or a key can do."""
