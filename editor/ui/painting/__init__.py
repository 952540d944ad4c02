"""The tools that paint cells, their options, and the stamp slots."""
