"""Marking up terrains, and making them from pictures."""

from editor.document.edits.record_edits import by_name
from editor.painting.terrain_sets import Terrain, terrains_of
from editor.session.actions import Action
from editor.session.asserts import not_none
from editor.session.holding import hold_terrain
from editor.session.model import SessionModel
from editor.session.modes import Mode
from editor.session.prompts import DialogRef
from editor.session.session import Session
from editor.session.state import PalettePage
from engine.model.project import Project
from engine.model.tiles import Tileset

_MARKUP = DialogRef[[Session, str], Terrain]("terrains.markup_dialog:TerrainMarkupDialog.ask")
_TWO_PICTURES = DialogRef[[Session], tuple[Project, Tileset]](
    "terrains.two_pictures_dialog:TwoPicturesDialog.ask"
)


def tilesets_with_terrains(model: SessionModel) -> list[Tileset]:
    return sorted(filter(terrains_of, model.project.tilesets.values()), key=by_name)


def terrain_tileset(model: SessionModel) -> str | None:
    """The id of the one that the Terrains page shows, which may differ from the Tiles page's."""
    listed = [tileset.id for tileset in tilesets_with_terrains(model)]
    wanted = model.brush.tileset_id, model.brush.terrain and model.brush.terrain.tileset_id, *listed
    return next((key for key in wanted if key in listed), None)


@Action("tileset.terrains", "Mark up terrains…", "mdi6.pencil-outline", enabled=lambda s: s.tileset)
def mark_up_terrains(session: Session) -> None:
    """Says which tiles are a terrain's edges and corners, so that they fit themselves."""
    tileset_id = not_none(session.tileset).id
    if session.tools.mode is Mode.TILES and session.brush.page is PalettePage.TERRAINS:
        tileset_id = terrain_tileset(session) or tileset_id
    if terrain := session.prompts.open(_MARKUP, session, tileset_id):
        hold_terrain(session, terrain)


@Action("tileset.two_pictures", "Make a terrain from two pictures…", "mdi6.vector-square-plus")
def make_from_two_pictures(session: Session) -> None:
    """Draws all of a terrain's edges and corners from one centre tile and one edge."""
    if made := session.prompts.open(_TWO_PICTURES, session):
        project, tileset = made
        session.document.commit(f"Add {tileset.name}", project)
        hold_terrain(session, terrains_of(tileset)[0])
