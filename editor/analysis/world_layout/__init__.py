"""Where each map lies in the world view."""
