"""The editor without its window: the open project, what is chosen, change notices and actions. No Qt."""
