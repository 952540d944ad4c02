"""Classes and templates on the map: arrows, paths to drag, and the actions on templates."""
