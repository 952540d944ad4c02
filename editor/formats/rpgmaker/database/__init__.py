"""The database: who fights, and with what."""
