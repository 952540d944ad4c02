"""The art that stands for a game."""

from engine.model.geometry import Compass, OrderedPair
from engine.model.project import Project
from engine.scene.draw import Blit, Rect
from engine.scene.placement import place_sprite


def icon_of(project: Project) -> Blit | None:
    """The picture that the settings name, or else the first sprite in the party."""
    if picture := project.pictures.get(project.settings.icon or ""):
        size = picture.size_in(project.assets.get(picture.art_path))
        return Blit(picture.art_path, Rect(*picture.origin, *size), Rect(0, 0, *size))
    members = (project.characters.get(key) for key in project.settings.party.members)
    for member in filter(None, members):
        if sprite := project.sprites.get(member.sprite or ""):
            return place_sprite(sprite, Compass.SOUTH, OrderedPair(sprite.cell_width, sprite.cell_width))
    return None
