"""Cut, copy and paste on a map."""
