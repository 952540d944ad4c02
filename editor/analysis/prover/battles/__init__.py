"""The battles of a proof: how each can end for the party that comes to it, and how that is played."""
