"""Map events and common events, with their routes and the markers that transfers aim at."""
