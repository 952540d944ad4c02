"""The rules that all three kinds of scenery share: outlines, rock faces, water and bridges."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

from engine.model.geometry import OrderedPair
from engine.model.limits import MAX_MAP_SIDE
from engine.model.rule_sets import PatternCell
from resources.scripts.art.outlines import BULGES, FRAMES, Corners, GroundPixel, blot, corner_tile, rock_face
from resources.scripts.art.palette import SHADOW
from resources.scripts.art.picture import TILE, Picture, drawn
from resources.scripts.projects.scenery.rule_draft import RuleDraft, around, at, no, seed_of

WET = PatternCell(group="wet")
STAGGERED: dict[str, Any] = {
    "every": OrderedPair(2, 1),
    "checker": "across",
}  # as the dark squares of a board
_HALF = TILE // 2
_STEPS = ((0, 0), (1, 0), (0, 1), (1, 1))
_CORNER_NAMES = ("top left", "top right", "bottom left", "bottom right")


def _corner_rules(
    draft: RuleDraft,
    group: str,
    what: PatternCell,
    frames_of: Callable[[Corners, float], list[Picture]],
    luck: str,
    raised: int = 0,
    is_backed: bool = False,
    **more: Any,
) -> None:
    """Each cell draws the tile at its bottom right corner. Rules with the same `luck` bulge alike.

    If it `is_backed`, the ground must go on behind the upper two cells.
    """
    for name, corners, (x, y), every in _meetings():
        bulges = BULGES[: 1 if all(corners) else None]
        shift = (x * TILE + _HALF, y * TILE + _HALF - raised)
        outputs = [draft.flat(group.lower(), *frames_of(corners, b), shift=shift, **more) for b in bulges]
        cells = [(max(0, x + dx), max(0, y + dy)) for dx, dy in _STEPS]
        pattern = [(at if is_in else no)(what, *cell) for is_in, cell in zip(corners, cells, strict=True)]
        if is_backed:
            pattern += [at(what, cells[n][0], -1) for n in (0, 1) if corners[n]]
        if any(output.tiles for output in outputs):
            draft.rule(group, name, pattern, outputs, every=every, seed=seed_of(luck))


def _meetings() -> Iterator[tuple[str, Corners, tuple[int, int], OrderedPair]]:
    """No cell has the map's top or left side at its bottom right, so the first row and column draw there."""
    for (x, y), side in zip(_STEPS, ("", "Left of the map", "Top of the map", "Map's corner"), strict=True):
        every = OrderedPair(MAX_MAP_SIDE if x else 1, MAX_MAP_SIDE if y else 1)
        for corners in product((True, False), repeat=4):
            goes_on = (not x or corners[::2] == corners[1::2]) and (not y or corners[:2] == corners[2:])
            if any(corners) and goes_on:
                parts = ", ".join(name for name, is_in in zip(_CORNER_NAMES, corners, strict=True) if is_in)
                name = ": ".join(filter(None, (side, "middle" if all(corners) else parts)))
                yield name.capitalize(), corners, (-x, -y), every


def outline(draft: RuleDraft, group: str, what: PatternCell, colour_of: Callable[[GroundPixel], str]) -> None:
    _corner_rules(draft, group, what, lambda *shape: [corner_tile(colour_of, *shape)], group)


def liquid(
    draft: RuleDraft, group: str, what: PatternCell, colour_of: Callable[[int, GroundPixel], str], **more: Any
) -> None:
    """An outline that moves. `more` is for its tiles."""

    def frames_of(corners: Corners, bulge: float) -> list[Picture]:
        return [corner_tile(partial(colour_of, frame), corners, bulge) for frame in range(FRAMES)]

    _corner_rules(draft, group, what, frames_of, group, **more)


def rock(
    draft: RuleDraft, name: str, what: PatternCell, top: Callable[[GroundPixel], str], colours: str
) -> None:
    """With a face towards the viewer, and a shadow."""

    def face(is_high: bool, corners: Corners, bulge: float) -> list[Picture]:
        looks_south = any(upper and not lower for upper, lower in zip(corners[:2], corners[2:], strict=True))
        return [rock_face(colours, corners, bulge, is_high) if looks_south else Picture()]

    for is_high in (True, False):
        group = f"{name} faces, {'high' if is_high else 'low'}"
        _corner_rules(draft, group, what, partial(face, is_high), f"{name} tops", 2 * TILE, is_high)
    outline(draft, f"{name} tops", what, top)


def open_water(draft: RuleDraft, water: PatternCell, crest: str, deep: str) -> None:
    """Ripples, and a darker colour far from the banks."""
    waves = [Picture().put(wave, 5, 7) for wave in ("..... .rr..", ".rrr. r...r", "..... r..rr")]
    waves = [wave.recoloured("r", crest) for wave in waves]
    ripples = [draft.flat("ripple", *waves[n:], *waves[:n]) for n in range(FRAMES)]
    draft.rule("Open water", "Ripples", [water, *around(WET, 1)], ripples, chance=45, **scattered(5))
    depths = draft.flat("deep water", blot(deep, 12), shift=(-_HALF, -_HALF))
    draft.rule("Open water", "Depths", around(WET, 2), [depths])


def on_top_of(what: PatternCell) -> list[PatternCell]:
    """Clear of the brink and of the face."""
    return [at(what, x, y) for x in (-1, 0, 1) for y in (-1, 0, 1, 2)]


def scattered(pixels: int) -> dict[str, OrderedPair]:
    """The fields of a rule that take its tiles off the grid."""
    return {"jitter_from": OrderedPair(-pixels, -pixels), "jitter_to": OrderedPair(pixels, pixels)}


def bridges(draft: RuleDraft, bridge: PatternCell, gap: PatternCell) -> None:
    """They have a rail wherever the `gap` that they cross is beside them."""
    rail = drawn("g k i g").tiled(TILE, 4).put("gggg gkjg gjig gggg", 6)
    lower = Picture(TILE, 2 * TILE).put(rail, 0, 13).box(0, 17, TILE, 3, SHADOW)
    side = Picture().put(rail.transposed(), -1)
    draft.rule("Bridges", "Near rail", [bridge, at(gap, 0, 1)], [draft.flat("rail", lower)])
    draft.rule("Bridges", "Side rail", [bridge, at(gap, -1, 0)], [draft.flat("rail", side)], flip_x=True)
    far = draft.flat("rail", Picture().put(rail), shift=(0, -2))
    draft.rule("Bridges", "Far rail", [bridge, at(gap, 0, -1)], [far])
    planks = drawn("kjjh").tiled(TILE, TILE).dot(1, 5, "i").dot(10, 11, "i")
    along = draft.flat("planks", planks.transposed())
    beside = [bridge, at(gap, -1, 0), no(gap, 0, -1), no(gap, 0, 1)]
    draft.rule("Bridges", "Planks, going north", beside, [along], flip_x=True, first_mirror_only=True)
    draft.rule("Bridges", "Planks", [bridge], [draft.flat("planks", planks)])
    end = Picture().put(drawn("gkjjh").tiled(5, TILE), 11)
    for name, (x, y), art in (("west or east", (-1, 0), end), ("north or south", (0, -1), end.transposed())):
        bank = [bridge, no(bridge, x, y), at(PatternCell(group="way"), x, y)]
        ramp = draft.flat("end of a bridge", art, shift=(x * TILE, y * TILE))
        draft.rule("Bridges", f"End to the {name}", bank, [ramp], flip_x=bool(x), flip_y=bool(y))
