"""What rule layers draw. It follows from values and rules alone, so no project stores it."""
