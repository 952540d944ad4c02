"""The tools that paint or select cells. Each module has a `TOOL`, and a line in the window's `Tool`."""

COMBINING = "Shift adds, Ctrl subtracts; drag a selection to move it."  # ends a selecting tool's hint
