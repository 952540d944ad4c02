"""The art that stands for a game."""

from engine.model.geometry import Compass, OrderedPair
from engine.model.project import Project
from engine.scene.draw import Blit, Rect
from engine.scene.placement import place_sprite


def icon_of(project: Project) -> Blit | None:
    if picture := project.pictures.get(project.settings.icon or ""):
        size = picture.size_in(project.assets.get(picture.art_path))
        return Blit(picture.art_path, Rect(*picture.origin, *size), Rect(0, 0, *size))
    members = (project.characters.get(key) for key in project.settings.party.members)
    sprite = next(
        filter(None, (project.sprites.get(member.sprite or "") for member in members if member)), None
    )
    return (
        place_sprite(sprite, Compass.SOUTH, OrderedPair(sprite.cell_width, sprite.cell_width))
        if sprite
        else None
    )
