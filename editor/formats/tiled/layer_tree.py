"""Flattens Tiled's groups: each layer takes on what the groups around it do to it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from editor.formats.tiled.documents import TiledLayer


class FlatLayer(NamedTuple):
    layer: TiledLayer
    names: tuple[str, ...]  # its own name and class, then its groups', innermost first
    x: float
    y: float
    opacity: float
    visible: bool
    tint: str | None


def flatten(layers: Sequence[TiledLayer], around: FlatLayer | None = None) -> Iterator[FlatLayer]:
    """In drawing order. A group is given too, just before its members."""
    for layer in layers:
        outer = around or FlatLayer(layer, (), 0, 0, 1, True, None)
        flat = FlatLayer(
            layer,
            (layer.name, layer.category, *outer.names),
            outer.x + layer.offsetx,
            outer.y + layer.offsety,
            outer.opacity * min(1, max(0, layer.opacity)),
            outer.visible and layer.visible,
            _multiplied(outer.tint, layer.tintcolor),
        )
        yield flat
        yield from flatten(layer.layers, flat)


def _multiplied(one: str | None, other: str | None) -> str | None:
    if one is None or other is None:
        return one or other
    channels = zip(*(bytes.fromhex(colour[1:].rjust(8, "f")) for colour in (one, other)), strict=True)
    return "#" + bytes(round(a * b / 255) for a, b in channels).hex()
