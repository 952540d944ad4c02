"""A folder of Tiled's maps that is open as a project, and whose own files a save changes."""
