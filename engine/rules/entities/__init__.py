"""Live entities: how they come to life, decide, move and answer each other."""
