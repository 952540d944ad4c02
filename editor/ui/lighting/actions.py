"""Showing the lighting on the canvas, and painting shadows."""

from dataclasses import replace

from editor.document.edits.shadows import LEFT_HALF, with_shadow_layer
from editor.painting.stamps import tile_stamp
from editor.session.actions import Action, map_open
from editor.session.holding import hold_stamp
from editor.session.session import Session
from engine.storage.errors import explain


@Action(
    "view.lighting",
    "Darkness and lights",
    "mdi6.weather-night",
    "Shift+L",
    checked=lambda s: s.overlays.lighting,
)
def toggle_lighting(session: Session) -> None:
    """Shows a map's darkness, lights, tint and fog as in the game. Turn it off to paint by daylight."""
    session.update(overlays=replace(session.overlays, lighting=not session.overlays.lighting))


@Action("layer.shadows", "Paint shadows", "mdi6.box-shadow", enabled=map_open)
def paint_shadows(session: Session) -> None:
    """Takes up tiles that shade any quarters of a cell, on a Shadows layer that it adds if need be."""
    try:
        project, layer, tileset = with_shadow_layer(session.project, session.current_map)
    except ValueError as error:
        session.prompts.show_error("The layer cannot be added.", f"With it, {explain(error)[1]}.")
        return
    if project is not session.project:
        session.commit("Add a layer for shadows", project)
    session.select_layer(layer.id)
    hold_stamp(session, tile_stamp(tileset.id, [LEFT_HALF]))
    session.notify("Choose the quarters to shade in the palette. Layer › Choose layers for me ends it.")
