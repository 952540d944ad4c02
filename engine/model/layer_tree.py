"""The one order of a map's layers, and what groups do to their members."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from engine.model.geometry import OrderedPair
from engine.model.layers import AnyLayer, ImageLayer, Layer, LayerGroup, ObjectLayer, ScrollFactor

L = TypeVar("L", bound=AnyLayer)
LAYER_FIELDS: dict[type[AnyLayer], str] = {
    Layer: "tiles",
    ObjectLayer: "object_layers",
    ImageLayer: "image_layers",
    LayerGroup: "groups",
}


def stacked(tiles: Sequence[Layer], others: Iterable[AnyLayer], order: Iterable[str]) -> list[AnyLayer]:
    """Bottom first. Tile layers keep their order, and any other lies on the one that it follows in `order`.

    Merges and edits may leave `order` short of a layer or with an id too many, and no harm comes of it.
    """
    unplaced = {layer.id: layer for layer in others}
    lying_on: dict[str | None, list[AnyLayer]] = {None: [], **{layer.id: [] for layer in tiles}}
    last = None
    for key in order:
        if key in lying_on:
            last = key
        elif key in unplaced:
            lying_on[last].append(unplaced.pop(key))
    flat: list[AnyLayer] = [layer for layer in unplaced.values() if isinstance(layer, LayerGroup)]
    flat += lying_on[None]
    for layer in tiles:
        flat += layer, *lying_on[layer.id]
    return flat + [layer for layer in unplaced.values() if not isinstance(layer, LayerGroup)]


def layer_fields(flat: Sequence[AnyLayer]) -> dict[str, Any]:
    """The fields of a map that has these layers: bottom first, and each group just before its members."""
    fields: dict[str, Any] = {
        name: tuple(layer for layer in flat if type(layer) is kind) for kind, name in LAYER_FIELDS.items()
    }
    has_only_tiles = len(fields["tiles"]) == len(flat)
    return fields | {"layer_order": () if has_only_tiles else tuple(layer.id for layer in flat)}


def with_planes(layers: Iterable[Layer]) -> list[Layer]:
    """Each after the layers that stand for what rules have drawn on it."""
    return [each for layer in layers for each in (*(layer.drawn_as_layers if layer.drawn else ()), layer)]


def as_walked_on(layers: list[Layer]) -> list[Layer]:
    """`with_planes`, but a value layer lies just over the lowest tiles that were drawn from it.

    So a value's passability counts over that of the tiles that show it, and a tile painted by hand over both.
    """
    sources = {layer.drawn_from for layer in layers if layer.drawn_from}
    waiting = {layer.id: layer for layer in layers if layer.id in sources and not layer.drawn_from}
    walked: list[Layer] = []
    for layer in [each for each in layers if each.id not in waiting]:
        walked += layer.drawn_as_layers if layer.drawn else ()
        if layer.drawn_from in waiting:
            walked.append(waiting.pop(layer.drawn_from))
        walked.append(layer)
    return walked


def with_groups_applied(flat: Iterable[AnyLayer]) -> dict[str, AnyLayer]:
    """By id, in the same order. A group holds only layers that come after it, so none is in itself."""
    applied: dict[str, AnyLayer] = {}
    for layer in flat:
        group = applied.get(layer.group or "")
        if isinstance(group, LayerGroup):
            applied[layer.id] = within_group(group, layer)
        else:
            applied[layer.id] = layer.swap(group=None) if layer.group else layer
    return applied


def within_group(group: LayerGroup, layer: L) -> L:
    """With the group's settings worked into its own."""
    parallax = layer.parallax
    if group.has_parallax:
        x, y = parallax.x * group.parallax.x, parallax.y * group.parallax.y
        parallax = ScrollFactor.model_construct(x=_bounded(x), y=_bounded(y))
    return layer.swap(  # type: ignore[return-value]
        visible=layer.visible and group.visible,
        in_game=layer.in_game and group.in_game,
        locked=layer.locked or group.locked,
        opacity=layer.opacity * group.opacity,
        tint=multiplied(group.tint, layer.tint),
        offset=OrderedPair(layer.offset.x + group.offset.x, layer.offset.y + group.offset.y),
        parallax=parallax,
        colour=layer.colour or group.colour,
    )


def _bounded(factor: float) -> float:
    return min(max(-1e6, factor), 1e6)


def multiplied(one: str | None, other: str | None) -> str | None:
    """Two tints as one."""
    if one is None or other is None:
        return one or other
    channels = zip(*(bytes.fromhex(colour[1:].rjust(8, "f")) for colour in (one, other)), strict=True)
    return "#" + bytes(round(a * b / 255) for a, b in channels).hex()
