"""Pictures, sounds and fonts: adding them, and following their files."""
