"""One module for each map, in which `build` makes it. `room` is what the interiors share."""
