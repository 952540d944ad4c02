"""Lays a new map out as another is, since a game that has its own files expects its own layers."""

from editor.document.edits.copies import id_for_copy
from editor.document.edits.map_edits import with_layers
from editor.document.edits.repointing import with_own_iid
from editor.document.edits.rule_edits import with_layer_ids
from engine.model.grid import Grid
from engine.model.layers import AnyLayer, ImageLayer, Layer
from engine.model.maps import Map


def layered_like(empty: Map, model: Map) -> Map:
    """With the model's cell size, and its layers and groups, all empty. Image layers are left out."""
    ids: dict[str | None, str] = {layer.id: id_for_copy(layer) for layer in model.all_layers}
    layers: list[AnyLayer] = []
    for layer in model.all_layers:
        if isinstance(layer, ImageLayer):
            continue
        copy = with_own_iid(layer).swap(id=ids[layer.id], group=ids.get(layer.group or ""), locked=False)
        layers.append(
            with_layer_ids(copy, ids).swap(cells=Grid.empty(*empty.size), drawn=())
            if isinstance(copy, Layer)
            else copy
        )
    return with_layers(empty, layers).evolve(
        cell_size=model.cell_size, open_ground=model.open_ground, draw_order=model.draw_order
    )
