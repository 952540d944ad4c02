"""What goes on by itself in a project, and which of that a proof has to follow."""
