"""Staging a script on the map: routes, the camera and a timeline."""
