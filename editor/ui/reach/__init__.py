"""What the party can reach, and measured paths."""
