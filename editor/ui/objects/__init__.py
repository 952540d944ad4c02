"""Drawing and editing the objects of a map, and the collision shapes of a tile."""
