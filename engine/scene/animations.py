"""What an animation shows at one moment. It knows nothing of maps, so a battle or a preview can use it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.model.animations import Animation, AnimationFlash, LastingPart, SheetFrames
from engine.model.geometry import Flip
from engine.model.project import Project
from engine.scene.draw import Box, ColourShift, Drawn, Glow, Image, Rect
from engine.scene.particles import particle_items
from engine.state.entities import ticks_in

_LIT_CELLS = 3  # the radius of a flash of the surroundings


class AnimationTarget(NamedTuple):
    """What an animation plays on, in the window's pixels."""

    area: Rect
    cell_width: float
    figure: Sequence[Image] = ()  # what a flash of the target lights up; with none, its area glows
    is_mirrored: bool = False


def animation_items(
    project: Project, animation: Animation, age: int, target: AnimationTarget, screen: Rect
) -> list[Drawn]:
    """So many ticks after it began."""
    area = screen if animation.at == "the_screen" else target.area
    heights = {"the_head": area.y, "the_feet": area.bottom}
    x, y = area.x + area.width / 2, heights.get(animation.at, area.y + area.height / 2)
    items: list[Drawn] = []
    for flash in animation.flashes:
        if (done := _progress(flash, age)) is not None:
            items += _flash_items(flash, done, target, screen)
    moving: list[Drawn] = []
    for part in animation.frames:
        if (done := _progress(part, age)) is not None:
            moving += _frame(project, part, done, (x, y), target.cell_width / animation.cell_width)
    for seed, particles in enumerate(animation.particles):
        if (done := _progress(particles, age)) is not None:
            moving += particle_items(particles, seed, done, (x, y), target.cell_width / animation.cell_width)
    return items + ([_mirrored(item, round(2 * x)) for item in moving] if target.is_mirrored else moving)


def _mirrored(item: Drawn, twice_the_axis: int) -> Drawn:
    """For a frame or a particle."""
    if isinstance(item, Image):
        target = item.target._replace(x=twice_the_axis - item.target.right)
        return item._replace(target=target, flip=item.flip ^ Flip.HORIZONTAL, angle=-item.angle)
    if isinstance(item, Box):
        return item._replace(rect=item.rect._replace(x=twice_the_axis - item.rect.right))
    return item._replace(x=twice_the_axis - item.x) if isinstance(item, Glow) else item


def _progress(part: LastingPart, age: int) -> float | None:
    """From 0 up to 1 while it shows."""
    start, end = ticks_in(part.starts), ticks_in(part.ends)
    return (age - start) / (end - start) if start <= age < end else None


def _flash_items(flash: AnimationFlash, done: float, target: AnimationTarget, screen: Rect) -> list[Drawn]:
    strength, colour = flash.strength / 100 * (1 - done), f"#{flash.colour[-6:]}"
    if flash.covers == "the_screen":
        return [Box(screen, f"#{round(255 * strength):02x}{colour[1:]}")]
    if flash.covers == "the_target" and target.figure:
        return [part._replace(opacity=0, flash=strength, flash_colour=colour) for part in target.figure]
    x, y, width, height = target.area
    radius = target.cell_width * (_LIT_CELLS if flash.covers == "the_surroundings" else 1)
    return [Glow(x + width / 2, y + height / 2, radius, colour, strength)]


def _frame(
    project: Project, part: SheetFrames, done: float, middle: tuple[float, float], scale: float
) -> Iterator[Image]:
    picture = project.pictures.get(part.picture)
    if picture is None:
        return
    sheet, (width, height) = picture.size_in(project.assets.get(picture.art_path)), part.frame_size
    columns, rows = max(1, sheet.x // width), max(1, sheet.y // height)
    count = part.count or max(1, columns * rows - part.first + 1)
    row, column = divmod(part.first - 1 + int(done * count), columns)
    source = Rect(*picture.origin, width, height).moved(column * width, row * height)
    wide, high = (max(1, round(side * scale * part.size / 100)) for side in part.frame_size)
    x = middle[0] + (part.offset.x + part.travel.x * done) * scale - wide / 2
    y = middle[1] + (part.offset.y + part.travel.y * done) * scale - high / 2
    flip = Flip.HORIZONTAL if part.mirrored else Flip.NONE
    target = Rect(round(x), round(y), wide, high)
    tone = ColourShift(hue=part.hue) if part.hue else None
    yield Image(picture.art_path, source, target, part.opacity / 100, 0, flip, part.angle, part.blend, tone)
